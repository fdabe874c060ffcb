import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readDate } from "../../src/documents/tables/date-cell.js";
import { readCode } from "../../src/imports/known-tumors/cells.js";
import { exportResults, extract, forget, importKnownTumors } from "../../src/index.js";
import { withStore } from "../../src/store/open.js";
import { allPatients } from "../../src/store/patient-list.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { makeXlsx } from "../documents/make-office.js";
import { openDesk } from "../review/desk.js";
import { cliIn } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

const { newDb, write, writeLines, path, folder: cwd } = scratch();
const HEADER = "Patient;ICD-10;Seite;Diagnosedatum;Tumor-ID\n";
const LEFT = "Diagnosen:\nNierenzellkarzinom links, ED 03/2019";
const patients = (db, run?) => withStore({ db }, (store) => [...allPatients(store, { run })]);
const ids = (db) => patients(db).flatMap(({ tumors }) => tumors.map(({ tumorId }) => tumorId));
let deliveries = 0;
const deliver = (db) => exportResults(path(`delivery-${++deliveries}.csv`), { db, changed: true });

async function deskOf(...owners) {
  const db = newDb();
  let count = 0;
  const letter = (patient) => ({ id: ++count, patient, text: `${LEFT}\nKontrolle Nr. ${count}` });
  const add = (...more) => collect(extract(writeLines(more.map(letter)), { db, method: "rules" }));
  await add(...owners);
  const desk = await openDesk({ db });
  const correct = async (id, change, scope?) => {
    const found = await desk.get(`cases/${id}`);
    const [tumor] = found.tumors;
    await desk.act(found, { kind: "correct", tumor: tumor.id, values: { ...tumor.values, ...change }, scope });
  };
  return { db, add, correct, ...desk };
}

test("only equal numbers join letters, and a letter without one is a patient of its own", async () => {
  const { db, get, call, add } = await deskOf("004711", "4711", "4711", undefined, undefined);
  expect(patients(db).map(({ id, cases }) => `${id} ${cases.length}`)).toEqual([
    "004711 1",
    "4711 2",
    "null 1",
    "null 1",
  ]);
  expect(await get("patients?search=4711&limit=1")).toMatchObject({
    total: 2,
    rows: [{ id: "4711", letters: 2, open: 2 }],
  });
  expect((await get("patient?id=4711")).tumors).toMatchObject([{ standing: "new", sources: [{}, {}] }]);
  expect((await get("cases/4")).among).toMatchObject({ id: null, tumors: [{ values: { code: "C64" } }] });
  expect((await call("GET", "patient?id=47")).status).toBe(404);
  await add("4711");
  expect(patients(db, 2).map(({ cases }) => cases.length)).toEqual([1]);
});

describe("a delivered id", () => {
  test("outlasts a new letter, a rejection and a correction", async () => {
    const { db, add, get, act, correct } = await deskOf("1");
    const before = ids(db);
    await add("1");
    await deliver(db);
    const first = await get("cases/1");
    await act(first, { kind: "reject", tumor: first.tumors[0].id });
    await correct(2, { code: "C65", side: "R" });
    expect(ids(db)).toEqual(before);
    expect(patients(db)[0].tumors[0].sources).toHaveLength(1);
  });

  test("stays with the unchanged tumor after a split", async () => {
    const { db, correct } = await deskOf("1", "1");
    await deliver(db);
    const [kept] = ids(db);
    await correct(1, { side: "R" }, "another");
    const split = ids(db);
    expect(split.map((id) => id === kept)).toEqual([false, true]);
    await deliver(db);
    expect(ids(db)).toEqual(split);
  });

  test("does not follow a letter to another patient", async () => {
    const { db, get, act } = await deskOf("1", "1");
    await deliver(db);
    const [kept] = ids(db);
    await act(await get("cases/1"), { kind: "patient", patient: "2" });
    expect(ids(db).map((id) => id === kept)).toEqual([false, true]);
  });

  test("stays when the hospital's is imported", async () => {
    const { db, call } = await deskOf("1");
    await deliver(db);
    const [tumorId] = ids(db);
    expect((await call("PUT", "imports/tumors?name=a.csv", `${HEADER}1;C64;li.;2019;T7`)).body.added).toBe(1);
    expect(patients(db)[0].tumors).toMatchObject([{ tumorId, standing: "known", known: { id: "T7" }, flags: [] }]);
    expect(await deliver(db)).toMatchObject({ written: 0, withdrawn: [] });
  });

  test("is the hospital's where only a trial came before the import, and stays through a correction", async () => {
    const { db, call, correct } = await deskOf("1");
    await correct(1, {});
    await exportResults(path("trial.csv"), { db });
    await call("PUT", "imports/tumors?name=a.csv", `${HEADER}1;C64;li.;2019;T7`);
    await deliver(db);
    await correct(1, { side: "R" });
    expect(patients(db)[0].tumors).toMatchObject([
      { tumorId: "T7", standing: "conflicting", flags: ["known-differs"] },
    ]);
  });
});

describe("the import", () => {
  test("names bad rows without their data, takes the rest, and updates", async () => {
    const { db } = await deskOf("004711");
    const rows = [
      "4711;c64;links;12.03.2019;1",
      "Quendolin, Ute;C61;;;1",
      "2;C78.7;;;1",
      "3;C61;;03/04/2019;1",
      "4;C61;;;1",
      "4;C20;;;1",
    ];
    const { code, stdout, stderr } = await cliIn(cwd)(
      "registry",
      "import",
      write("a.csv", HEADER + rows.join("\n")),
      "--db",
      db,
    );
    expect([code, stdout]).toEqual([
      1,
      "Imported 1 documented tumor: 1 added, 0 updated, 0 unchanged. Left out 5 rows.\n",
    ]);
    expect(stderr.match(/^Row \d/gm)).toEqual(["Row 3", "Row 4", "Row 5", "Row 6", "Row 7"]);
    expect(stderr).toContain("leading zeros");
    expect(stderr).not.toMatch(/Quendolin|4711/);
    expect(patients(db)[0].tumors[0].standing).toBe("new");
    const again = write("b.csv", "patient,code,side,date,id\n4711,C64,right,2019-03,1");
    expect(await importKnownTumors(again, { db })).toMatchObject({ added: 0, updated: 1 });
    expect(await importKnownTumors(again, { db })).toMatchObject({ updated: 0, unchanged: 1 });
  });

  test("takes a workbook from the page, and refuses another table in German", async () => {
    const { call, get } = await deskOf("1");
    const row = (text) =>
      `<row>${text
        .trim()
        .split(";")
        .map((cell) => `<c t="inlineStr"><is><t>${cell}</t></is></c>`)
        .join("")}</row>`;
    await call("PUT", "imports/tumors?name=a.xlsx", await makeXlsx(row(HEADER) + row("1;C64;L - links;März 2019;T1")));
    expect((await get("patient?id=1")).known).toEqual([
      { id: "T1", code: "C64", side: "L", firstDiagnosis: "2019-03" },
    ]);
    const refused = await call("PUT", "imports/tumors?name=a.csv", "a;b\n1;2");
    expect(refused).toMatchObject({ status: 400, body: { error: expect.stringContaining("Tumor-ID") } });
  });

  test("reads a date in each of its spellings", () => {
    const day = fc.date({ min: new Date("1950-01-01"), max: new Date("2020-12-31"), noInvalidDate: true });
    fc.assert(
      fc.property(day, (date) => {
        const iso = date.toISOString().slice(0, 10);
        const [y, m, d] = iso.split("-");
        for (const text of [iso, `${d}.${m}.${y}`, `${+d}.${+m}.${y} 00:00:00`, y + m + d])
          expect(readDate(text)).toBe(iso);
        for (const text of [`${m}/${y}`, `00.${m}.${y}`]) expect(readDate(text)).toBe(`${y}-${m}`);
      }),
      { seed: 7 },
    );
  });

  test("reads a month's name", () => {
    for (const text of ["14-Mar-2019", "14 Mrz 19", "March 14, 2019", "14. März 2019"])
      expect(readDate(text)).toBe("2019-03-14");
  });

  test("takes no doubtful code", () => {
    expect(readCode("C509 GL")).toEqual({ code: "C50.9", side: "L" });
    for (const cell of ["C61 V", "C61, C20", "C50.123", "Mamma"]) expect(readCode(cell)).toBeUndefined();
  });
});

describe("forget", () => {
  test("removes a patient who has no letters without a trace, and nobody else", async () => {
    const { db, close } = await deskOf("1");
    await close();
    await importKnownTumors(write("c.csv", `${HEADER}1;C64;;;T1\nP-98765;C61;;;T-54321`), { db });
    expect(forget({ db, patients: ["P-98765"], dryRun: true }).knownTumors).toBe(1);
    expect(forget({ db, patients: ["P-98765"] })).toMatchObject({ documents: [], knownTumors: 1 });
    expect(readFileSync(db, "latin1")).not.toMatch(/98765|54321/);
    expect(ids(db)).toEqual(["T1"]);
  });

  test("reaches old imported tumors", async () => {
    const db = newDb();
    await importKnownTumors(write("d.csv", `${HEADER}1;C64;;;T1\n2;C61;;;T2`), { db });
    openSqlite(db).exec("UPDATE known_tumors SET added_at = '2001' WHERE patient = '1'").close();
    expect(forget({ db, olderThan: "1y" }).knownTumors).toBe(1);
    expect(() => forget({ db, patients: ["1"] })).toThrow("holds no patient");
    expect(forget({ db, patients: ["2"] }).knownTumors).toBe(1);
  });
});

describe("a pattern", () => {
  const owners = async (input, patterns) => {
    const db = newDb();
    const results = await collect(extract(input, { db, method: "rules", ...patterns }));
    const stored = patients(db).flatMap(({ id, cases }) => cases.map(() => id));
    expect(results.map(({ patient }) => patient)).toEqual(stored);
    return stored;
  };
  const [patientInPath, patientInText] = ["/P(\\d+)/", "Pat-Nr\\. (\\d+)"];

  test("finds the patient in the path or the text, and none where they disagree", async () => {
    write("in/P1/a.txt", LEFT);
    write("in/P2/b.txt", `Pat-Nr. 3\n${LEFT}`);
    write("in/c.txt", `Pat-Nr. 4\n${LEFT}\nPat-Nr. 4`);
    write("in/d.txt", `Pat-Nr. 5\n${LEFT}\nPat-Nr. 6`);
    const files = ["P1/a", "P2/b", "c", "d"].map((name) => path(`in/${name}.txt`));
    expect(await owners(files, { patientInPath })).toEqual(["1", "2", null, null]);
    expect(await owners(files, { patientInText })).toEqual([null, "3", "4", null]);
    expect(await owners(files, { patientInPath, patientInText })).toEqual(["1", null, "4", null]);
  });

  test("yields to a table's column", async () => {
    expect(await owners(writeLines([{ patient: "9", text: `Pat-Nr. 3\n${LEFT}` }]), { patientInText })).toEqual(["9"]);
  });

  test("reaches letters that were read before, from the command line", async () => {
    const args = ["extract", write("P8/e.txt", LEFT), "--method", "rules", "--db", newDb()];
    await cliIn(cwd)(...args);
    await cliIn(cwd)(...args, "--patient-in-path", patientInPath);
    expect(patients(args.at(-1))).toMatchObject([{ id: "8" }]);
  });

  test("without a group is refused", async () => {
    await expect(owners(write("f.txt", LEFT), { patientInText: "\\d+" })).rejects.toThrow("with a group");
  });
});
