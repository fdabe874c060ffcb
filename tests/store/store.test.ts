import { readFileSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { extract, listRuns, readResults } from "../../src/index.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { scratch } from "../support/scratch.js";
import { collect, paperModel } from "../support/scripted-model.js";

const { newDb, writeLines, write } = scratch();
const STEPS = { diagnoses: '["Prostatakarzinom"]', date: "2019" };
const rows = (count) => Array.from({ length: count }, (_, i) => ({ id: `r${i}`, text: `${i}. Prostatakarzinom 2019` }));

async function run(input, db, { steps = STEPS, name = "scripted", ...options } = {}) {
  const model = paperModel(steps, { name });
  return {
    results: await collect(extract(input, { method: "paper", model, db, ...options })),
    asked: model.asked.length,
  };
}

function query(db, sql) {
  const connection = openSqlite(db);
  const values = connection.prepare(sql).pluck().all();
  connection.close();
  return values;
}

describe("the same command", () => {
  test("continues its run, asks nothing and gives the same results", async () => {
    const [input, db] = [writeLines(rows(3)), newDb()];
    const first = await run(input, db);
    expect(await run(input, db)).toEqual({ results: first.results, asked: 0 });
    expect(listRuns({ db })).toMatchObject([{ documents: 3, tumors: 3, questions: 9, method: "paper" }]);
    expect(readResults(1, { db })).toEqual(first.results);
  });

  test.each([false, true])("goes on at the question where it was stopped (fresh: %s)", async (fresh) => {
    const [input, db] = [writeLines(rows(3)), newDb()];
    if (fresh) await run(input, db);
    const stop = new AbortController();
    const code = (last) => {
      if (last.includes("1. Prostata")) stop.abort();
      return "C61";
    };
    await expect(run(input, db, { steps: { ...STEPS, code }, signal: stop.signal, fresh })).rejects.toThrow("aborted");
    expect(listRuns({ db }).at(-1)).toMatchObject({ documents: 1, questions: 5, finishedAt: null });
    expect((await run(input, db, { fresh })).asked).toBe(4);
    expect(listRuns({ db })).toHaveLength(fresh ? 2 : 1);
  });

  test("tries a failed document again, and keeps one result for it", async () => {
    const [input, db] = [write("retry/a.txt", ""), newDb()];
    expect((await run(input, db)).results[0].status).toBe("failed");
    write("retry/a.txt", "Prostatakarzinom 2019");
    await run(input, db);
    expect(readResults(1, { db })).toMatchObject([{ status: "done" }]);
  });

  test("keeps the result of a file that has been overwritten", async () => {
    const [input, db] = [write("inbox/a.txt", "Prostatakarzinom 2019"), newDb()];
    await run(input, db);
    write("inbox/a.txt", "Hypertonie");
    await run(input, db, { steps: { diagnoses: "[]" } });
    expect(readResults(1, { db }).map(({ tumors }) => tumors.length)).toEqual([1, 0]);
  });
});

test("the same letter twice is computed once, and rows with one id stay apart", async () => {
  const db = newDb();
  expect((await run(writeLines([...rows(1), ...rows(1)]), db)).asked).toBe(3);
  expect(readResults(1, { db })).toHaveLength(2);
});

test("another prompt for one step asks that step alone", async () => {
  const [input, db] = [writeLines(rows(2)), newDb()];
  await run(input, db);
  expect((await run(input, db, { variants: ["2:2-gyn-ctx"] })).asked).toBe(2);
  expect(new Set(listRuns({ db }).map(({ promptHash }) => promptHash)).size).toBe(2);
});

test("a tumor keeps its identity when another model codes it differently", async () => {
  const [input, db] = [writeLines([{ text: "Prostatakarzinom 2019, Lipom" }]), newDb()];
  await run(input, db);
  const code = (last) => (last.includes('"Lipom"') ? "D17" : "C68");
  await run(input, db, { name: "other", steps: { diagnoses: '["Lipom", "Prostatakarzinom"]', code } });
  const findings = query(db, "SELECT icd10 || ' ' || tumor_id FROM findings ORDER BY result_id, position");
  expect(findings).toEqual(["C61 1", "D17 2", "C68 1"]);
});

test("the original bytes are kept, and every answer is linked to them", async () => {
  const db = newDb();
  await run(write("latin.txt", Buffer.from("Prostatakarzinom, ossär", "latin1")), db);
  const linked = query(
    db,
    "SELECT bytes FROM answers JOIN answer_uses ON answer_id = answers.id JOIN contents c ON c.id = content_id",
  );
  expect(linked.map((bytes) => bytes.toString("latin1"))).toEqual(Array(3).fill("Prostatakarzinom, ossär"));
});

test.skipIf(process.platform === "win32")("only its owner can read the database", async () => {
  const db = newDb();
  await run(writeLines(rows(1)), db);
  expect(statSync(db).mode & 0o777).toBe(0o600);
});

test.each([
  ["PRAGMA user_version = 999", "newer version"],
  ["CREATE TABLE other (a)", "another program's database"],
])("a database with %s is refused untouched", async (sql, cause) => {
  const db = newDb();
  openSqlite(db).exec(sql).close();
  const before = readFileSync(db);
  await expect(run(writeLines(rows(1)), db)).rejects.toThrow(cause);
  expect(readFileSync(db)).toEqual(before);
});

test("a file that is no database is named", async () => {
  await expect(run(writeLines(rows(1)), write("notes.sqlite", "x".repeat(200)))).rejects.toThrow("not a SQLite file");
});
