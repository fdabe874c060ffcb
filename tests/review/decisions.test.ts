import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { evaluate, extract, forget, readResults } from "../../src/index.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";
import { openDesk } from "./desk.js";

const { newDb, write, writeLines } = scratch();
const LETTER = "Diagnosen:\nProstatakarzinom, ED 03/2019\nLipom am Rücken\nMorbus Quendolin rechts, ED 2021";

async function deskOf(texts: Record<string, string>) {
  const [db, input] = [newDb(), writeLines(Object.entries(texts).map(([id, text]) => ({ id, text })))];
  await collect(extract(input, { db, method: "rules" }));
  /** A later run, whose model names this tumor, or none, and places it in this organ. */
  const again = (tumor: string, organ = "") => {
    const model = scriptedModel((_, { constraint: { kind, choices } }) =>
      kind === "span" ? tumor : (choices.find((choice) => choice === "Ja" || choice === organ) ?? choices.at(-1)),
    );
    return collect(extract(input, { db, method: "guided", model }));
  };
  return { db, again, ...(await openDesk({ db, reviewer: "doku1" })) };
}

const verdicts = ({ tumors }) => tumors.map(({ values, decision }) => `${values.code} ${decision?.verdict ?? "open"}`);

test("a decision is signed, stands beside the machine's result, and survives a later run", async () => {
  const { db, get, act, again } = await deskOf({ a: LETTER });
  let found = await get("cases/1");
  const [prostate, lipoma] = found.tumors;
  const values = { ...prostate.values, firstDiagnosis: "2018" };
  found = (await act(found, { kind: "correct", tumor: prostate.id, values })).body;
  found = (await act(found, { kind: "reject", tumor: lipoma.id })).body;
  found = (await act(found, { kind: "close" })).body;
  expect(found.closed).toEqual({ by: "doku1", at: expect.stringMatching(/^20.*Z$/) });
  expect(readResults(1, { db })[0].tumors[0].firstDiagnosis).toBe("2019-03");

  await again("keine");
  found = await get("cases/1");
  expect(found).toMatchObject({ run: 2, closed: { by: "doku1" } });
  expect(verdicts(found)).toEqual(["C61 corrected", "D17.1 rejected"]);
  expect(found.tumors[0]).toMatchObject({ id: prostate.id, values: { firstDiagnosis: "2018" } });
});

test("a later run that finds a further tumor opens the letter again", async () => {
  const { get, act, again, names } = await deskOf({ a: LETTER });
  await act(await get("cases/1"), { kind: "close" });
  expect(await names("state=open")).toEqual([]);
  await again("Morbus Quendolin", "Niere");
  expect(await names("state=open")).toEqual(["a"]);
});

test("a tumor that is added from a selection is the one that a later run finds", async () => {
  const { get, act, again } = await deskOf({ a: LETTER });
  const start = LETTER.indexOf("Morbus");
  const proposal = await get(`cases/1/proposal?start=${start - 1}&end=${start + 17}`);
  expect(proposal).toMatchObject({ label: "Morbus Quendolin", code: null, firstDiagnosis: "2021" });
  expect((await act(await get("cases/1"), { kind: "add", values: proposal })).status).toBe(400);
  await act(await get("cases/1"), { kind: "add", values: { ...proposal, code: "C64", side: "R" } });
  await again("Morbus Quendolin", "Niere");
  expect(verdicts(await get("cases/1"))).toEqual(["C61 open", "D17.1 open", "C64 added"]);
});

test("undo takes back one action after another, and keeps them on record", async () => {
  const { db, get, act } = await deskOf({ a: LETTER });
  let found = await get("cases/1");
  found = (await act(found, { kind: "patient", patient: "4711" })).body;
  found = (await act(found, { kind: "close" })).body;
  found = (await act(found, { kind: "undo" })).body;
  expect([found.closed, found.patient, verdicts(found)]).toEqual([null, "4711", ["C61 open", "D17.1 open"]]);
  found = (await act(found, { kind: "undo" })).body;
  expect(found).toMatchObject({ patient: null, lastAction: null });
  expect((await act(found, { kind: "undo" })).status).toBe(400);
  const connection = openSqlite(db);
  expect(connection.prepare("SELECT undone_by FROM actions").pluck().all()).toEqual(["doku1", "doku1"]);
  connection.close();
});

test("nobody decides on a case that has changed since it was shown", async () => {
  const { get, act, again } = await deskOf({ a: LETTER });
  const seen = await get("cases/1");
  const first = await act(seen, { kind: "reject", tumor: seen.tumors[0].id });
  expect(await act(seen, { kind: "close" })).toMatchObject({ status: 409, body: { current: first.body } });
  await again("keine");
  expect((await act(first.body, { kind: "close" })).status).toBe(409);
});

test.each([
  { code: "C78.7" },
  { code: "X" },
  { firstDiagnosis: "2019-02-30" },
  { side: "links" },
  { dateNote: "unknown" },
])("the value %j is refused", async (wrong) => {
  const { get, act } = await deskOf({ a: LETTER });
  const found = await get("cases/1");
  const [{ id, values }] = found.tumors;
  expect((await act(found, { kind: "correct", tumor: id, values: { ...values, ...wrong } })).status).toBe(400);
  expect((await get("cases/1")).lastAction).toBeNull();
});

test("a tumor without a date is offered the letter's, and the rest can be declared unknown", async () => {
  const text = "Beispielstadt, 12.03.2024\n\nSehr geehrte Kollegen,\n\nDiagnosen:\nNierenzellkarzinom\n";
  const { get, act } = await deskOf({ a: text });
  const found = await get("cases/1");
  expect(found.dates).toEqual([{ value: "2024-03-12", isLetterDate: true, span: null }]);
  expect(Object.values(found.among.gaps)).toEqual([["firstDiagnosis", "side", "basis", "performance"]]);
  const { body } = await act(found, { kind: "close", restUnknown: true });
  expect(body.tumors[0]).toMatchObject({
    decision: { verdict: "confirmed" },
    values: { firstDiagnosis: null, dateNote: "unknown", side: "U", basis: "9", performance: "U" },
  });
});

test("forget reaches decisions, and finds the patient that a reviewer named", async () => {
  const { db, get, act, names } = await deskOf({ a: LETTER, b: "Seminom links" });
  const { body } = await act(await get("cases/1"), { kind: "patient", patient: "P-4711" });
  await act(body, { kind: "close" });
  expect(await names()).toEqual(["b", "a"]);
  forget({ db, patients: ["P-4711"] });
  expect(readFileSync(db, "latin1") + readFileSync(`${db}-wal`, "latin1")).not.toMatch(/P-4711|prostata/i);
  expect(await names()).toEqual(["b"]);
});

describe("the work list", () => {
  const TEXTS = {
    routine: "Prostatakarzinom, ED 03/2019",
    undated: "Nierenzellkarzinom links",
    healthy: "Arterielle Hypertonie",
    suspicion: "V.a. Nierenzellkarzinom",
    empty: " ",
  };

  test("puts flagged cases first, and keeps failures apart from no tumor", async () => {
    const { db, names, get } = await deskOf(TEXTS);
    await evaluate(writeLines([{ text: "Lipom", label: [] }]), { db, method: "rules" });
    expect(await names()).toEqual(["suspicion", "empty", "routine", "undated", "healthy"]);
    expect(await names("offset=1&limit=2")).toEqual(["empty", "routine"]);
    const lists = await Promise.all(["tumors", "suspicions", "none", "failed"].map((list) => names(`list=${list}`)));
    expect(lists).toEqual([["routine", "undated"], ["suspicion"], ["healthy"], ["empty"]]);
    expect((await get("desk")).counts).toMatchObject({ open: 5, flagged: 2, routine: 2, closed: 0 });
  });

  test("leads from each case to its neighbours, and round to the first open one", async () => {
    const { get, act } = await deskOf(TEXTS);
    await act(await get("cases/2"), { kind: "close" });
    const around = async (id) => Object.values(await get(`cases/${id}/neighbours`));
    expect(await Promise.all([4, 5, 1, 2, 3].map(around))).toEqual([
      [null, 5, 5, 3],
      [4, 1, 1, 3],
      [5, 2, 3, 3],
      [1, 3, 3, 4],
      [2, null, 4, 3],
    ]);
  });

  test("is searched by code and wording, and on request in the text", async () => {
    const { names } = await deskOf(TEXTS);
    expect(await names("search=c64+CARCINOM")).toEqual(["undated"]);
    expect(await names("search=hypertonie")).toEqual([]);
    expect(await names("search=hypertonie&inText=true")).toEqual(["healthy"]);
    expect(await names(`search=${encodeURIComponent("%' OR 1 --")}`)).toEqual([]);
  });

  test("names a letter by folder and file, and is searched for what it shows", async () => {
    const { upload, read, get } = await openDesk({ db: newDb() });
    await upload("Überweisungen/a.txt", "Diagnosen:\nÖsophaguskarzinom, ED 12.03.2019\nÜbelkeit");
    await upload("März/b.txt", "Seminom links");
    await read();
    const found = async (search, inText = "false") =>
      (await get(`cases?${new URLSearchParams({ search, inText })}`)).rows.map(({ file }) => file);
    for (const search of ["12.03.2019", "ösophagus", "überweisungen", "a.txt"]) {
      expect(await found(search)).toEqual(["Überweisungen/a.txt"]);
    }
    expect(await found("übelkeit", "true")).toEqual(["Überweisungen/a.txt"]);
    expect(await found("upload")).toEqual([]);
  });

  test("offers no letter as routine that tells of a death, or of a cancer that was not found", async () => {
    const { names } = await deskOf({
      routine: TEXTS.routine,
      death: `${TEXTS.routine}\nDer Patient verstarb am 12.03.2024.`,
      missed: "Diagnosen:\nMorbus Quendolin\nWir beginnen eine palliative Chemotherapie.",
    });
    expect(await names("only=routine")).toEqual(["routine"]);
  });

  test("confirms in bulk only what is complete and unflagged, and can take that back", async () => {
    const { get, call, names } = await deskOf(TEXTS);
    const cases = (await get("cases")).rows.map(({ id, revision }) => ({ id, revision }));
    const { body } = await call("POST", "bulk", { cases, restUnknown: false });
    expect(await names("state=closed")).toEqual(["routine", "healthy"]);
    await call("POST", "undo", body);
    expect(await names("state=closed")).toEqual([]);
  });

  test("drops a failure that a later run has put right, and hides no tumor behind a new one", async () => {
    const [db, file] = [newDb(), write("brief.txt", "")];
    const { get } = await openDesk({ db });
    const statuses = async () => (await get("cases")).rows.map(({ status }) => status);
    await collect(extract(file, { db, method: "rules" }));
    expect(await statuses()).toEqual(["failed"]);
    await collect(extract(write("brief.txt", "Seminom links"), { db, method: "rules", fresh: true }));
    expect(await statuses()).toEqual(["done"]);
    await collect(extract(file, { db, method: "guided", model: scriptedModel(() => JSON.parse("")) }));
    expect(readResults(3, { db })[0].status).toBe("failed");
    expect(await statuses()).toEqual(["done"]);
  });
});
