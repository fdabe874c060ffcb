import { describe, expect, onTestFinished, test, vi } from "vitest";
import { extract, forget, readResults } from "../../src/index.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { openDesk } from "../review/desk.js";
import { scratch } from "../support/scratch.js";
import { collect, paperModel } from "../support/scripted-model.js";

const { newDb, write, writeLines } = scratch();
const writeTable = (name, rows) => write(name, rows.map((row) => JSON.stringify(row)).join("\n"));
const run = (input, db, options = {}) => collect(extract(input, { method: "rules", db, ...options }));
const PROSTATE = "Diagnosen:\nProstatakarzinom, ED 03/2019";

describe("a failure stays listed", () => {
  test("when another upload has the same name", async () => {
    const desk = await openDesk({ db: newDb(), maxCharacters: 100 });
    const uploads = [`${PROSTATE} ${"lang ".repeat(30)}`, PROSTATE, `${PROSTATE} ${"mehr ".repeat(30)}`];
    for (const text of uploads) await desk.upload("scan.txt", text);
    await desk.read();
    await desk.upload("anderer.txt", "Kein Befund.");
    await desk.read();
    expect(await desk.names("list=failed")).toEqual(["scan", "scan"]);
  });

  test("when the next day's table has other rows", async () => {
    const [db, long] = [newDb(), `${PROSTATE} ${"lang ".repeat(30)}`];
    const days = [
      [
        { id: "a", text: long },
        { patient: "1", text: long },
      ],
      [
        { id: "b", text: PROSTATE },
        { patient: "2", text: PROSTATE },
      ],
    ];
    for (const rows of days) await run(writeTable("daily.jsonl", rows), db, { maxCharacters: 100 });
    expect(readResults(1, { db }).map(({ status }) => status)).toEqual(["failed", "failed", "done", "done"]);
  });

  test("with the tumor that a person has entered, when its file is overwritten", async () => {
    const db = newDb();
    await run(write("known.txt", PROSTATE), db);
    await run(write("entered.txt", `${PROSTATE} ${"lang ".repeat(30)}`), db, { maxCharacters: 100 });
    const desk = await openDesk({ db });
    const [{ values }] = (await desk.get("cases/1")).tumors;
    const evidence = { diagnosis: null, date: null };
    await desk.act(await desk.get("cases/2"), { kind: "add", values: { ...values, evidence } });
    await run(write("entered.txt", "Kein Befund."), db, { maxCharacters: 100 });
    expect(await desk.names("list=tumors")).toEqual(["entered", "known"]);
  });
});

describe("a table that is read with and without its patient column", () => {
  const table = () => writeTable("columns.jsonl", [{ id: "a", nummer: "4711", text: PROSTATE }]);
  const column = { patientColumn: "nummer" };

  test("has each row once", async () => {
    const db = newDb();
    await run(table(), db, column);
    await run(table(), db);
    const { rows } = await (await openDesk({ db })).get("cases");
    expect(rows.map(({ patient }) => patient)).toEqual(["4711"]);
  });

  test.each([
    [column, {}],
    [{}, column],
  ])("does not bring a forgotten row back (%o, then %o)", async (first, then) => {
    const db = newDb();
    await run(table(), db, first);
    forget({ db, documents: ["a"] });
    expect(await run(table(), db, then)).toEqual([]);
    expect(await run(table(), db, { ...then, readmit: true })).toHaveLength(1);
  });
});

test("a letter that is forgotten while it waits for the model lends nothing to the next", async () => {
  const db = newDb();
  const table = writeLines(["Erster", "Quendolin", "Dritter"].map((name) => ({ text: `${name}: Prostatakarzinom` })));
  const model = paperModel({ diagnoses: '["Prostatakarzinom"]' });
  const desk = await openDesk({ db });
  const other = openSqlite(db);
  onTestFinished(() => void other.close());
  const stored = () => other.prepare("SELECT 1 FROM sources WHERE name = '3'").get();
  const answer = async (question) => {
    if (question.messages.at(-1).content.includes("Quendolin")) await vi.waitUntil(stored, 10_000);
    return model.answer(question);
  };
  for await (const { id } of extract(table, { db, method: "paper", model: { ...model, answer } })) {
    if (id === "1") forget({ db, documents: ["2"] });
  }
  expect(await desk.names("inText=true&search=Quendolin")).toEqual([]);
  expect(await desk.names("inText=true&search=Dritter")).toEqual(["3"]);
});

test("a rejection does not pass to another tumor whose wording holds the rejected one", async () => {
  const db = newDb();
  const letter = write("rejected.txt", "Mutter: Karzinom. Diagnose: Prostatakarzinom 2019");
  const coded = (label, code) => ({ method: "paper", model: paperModel({ diagnoses: `["${label}"]`, code }) });
  await run(letter, db, coded("Karzinom", "C80"));
  const desk = await openDesk({ db });
  const seen = await desk.get("cases/1");
  await desk.act(seen, { kind: "reject", tumor: seen.tumors[0].id });
  await run(letter, db, { ...coded("Prostatakarzinom", "C61"), fresh: true });
  expect(await desk.names("list=tumors")).toEqual(["rejected"]);
});
