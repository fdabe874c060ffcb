import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { listRuns, readResults } from "../../src/index.js";
import { MIGRATIONS } from "../../src/store/migrations.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { ROOT, scratch } from "../support/scratch.js";

const { newDb } = scratch();
const FOLDER = `${ROOT}tests/store/old`;

// Each file is the dump of a database that the program wrote at that format version.
const DUMPS = readdirSync(FOLDER).filter((name) => name.endsWith(".sql"));

// `cases` is a summary. The decisions and the tumors' ids have new shapes, which upgrade.test.ts checks.
const REBUILT = ["cases", "decisions"];

test.each(DUMPS)("the database of %s opens whole", (name) => {
  const db = newDb();
  const old = openSqlite(db).exec(readFileSync(`${FOLDER}/${name}`, "utf8"));
  const tables = old
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'")
    .pluck()
    .all()
    .filter((table) => !REBUILT.includes(table));
  // A migration may add columns and JSON keys. The highest numbers have moved from the settings into sqlite_sequence.
  const parsed = (table) => (row) =>
    Object.fromEntries(
      Object.entries(row)
        .filter(([name]) => !(table === "tumors" && name.startsWith("registry_")))
        .map(([name, value]) => [name, /^\{"/.test(value) ? JSON.parse(value) : value]),
    );
  const rows = (connection) =>
    tables.map((table) =>
      connection
        .prepare(`SELECT * FROM ${table}`)
        .all()
        .filter(({ name }) => !name?.startsWith("last of"))
        .map(parsed(table)),
    );
  const before = rows(old);
  old.close();

  expect(listRuns({ db })[0]).toMatchObject({ documents: 1, finishedAt: expect.any(String) });
  expect(readResults(1, { db })[0].tumors).toMatchObject([{ icd10: "C61", firstDiagnosis: "2019" }]);
  const migrated = openSqlite(db);
  expect(migrated.pragma("user_version", { simple: true })).toBe(MIGRATIONS.length);
  expect(migrated.pragma("foreign_key_check")).toEqual([]);
  expect(rows(migrated)).toMatchObject(before);
  migrated.close();
});
