import { existsSync, readFileSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { backUp, evaluate, extract, forget, listRuns, readResults, reportStudy, runStudy } from "../../src/index.js";
import { isOnNetworkShare } from "../../src/store/network-share.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { cliIn } from "../support/cli.js";
import { ROOT, scratch } from "../support/scratch.js";
import { collect, paperModel } from "../support/scripted-model.js";

const { folder, path, newDb, write, writeLines } = scratch();
const cli = cliIn(folder);
const model = () => paperModel({ diagnoses: '["Prostatakarzinom"]', date: "2019" });
const run = (input, db, options = {}) => collect(extract(input, { method: "paper", model: model(), db, ...options }));
const ids = (results) => results.map(({ id }) => id);
const bytesOf = (db) =>
  [db, `${db}-wal`]
    .filter(existsSync)
    .map((file) => readFileSync(file, "latin1"))
    .join("");

test("a forgotten letter leaves no trace, even while another program has the database open", async () => {
  const db = newDb();
  for (let i = 0; i < 60; i++) write(`many/${i}.txt`, `Prostatakarzinom 2019, Fall ${i}. ${"Text ".repeat(i * 20)}`);
  const letter = write("many/30-Quendolin.txt", `Herr Quendolin hat ein Prostatakarzinom. ${"Quendolin ".repeat(900)}`);
  await run(letter, db);
  const other = openSqlite(db);
  other.prepare("SELECT * FROM runs").all();
  await run(path("many"), db);
  await run(path("many"), db, { method: "rules" });
  expect(bytesOf(db)).toContain("Quendolin");

  const forgotten = forget({ db, documents: [letter] });
  expect(forgotten.documents).toEqual([{ id: "30-Quendolin", source: letter, patient: null }]);
  expect(forgotten.answers).toBeGreaterThan(0);
  expect(bytesOf(db)).not.toMatch(/quendolin/i);
  expect(readResults(2, { db })).toHaveLength(60);
  expect(other.pragma("integrity_check", { simple: true })).toBe("ok");
  other.close();
});

test("it does not come back, under any name, until it is readmitted", async () => {
  const db = newDb();
  for (const name of ["a", "kopie"]) write(`back/${name}.txt`, "Prostatakarzinom 2019");
  write("back/b.txt", "Prostatakarzinom 2019, ossär");
  await run(path("back"), db);
  expect(ids(forget({ db, documents: ["a"] }).documents)).toEqual(["a", "kopie"]);
  write("back/umbenannt.txt", "Prostatakarzinom 2019");
  const notes = [];
  expect(ids(await run(path("back"), db, { onNote: (note) => notes.push(note), fresh: true }))).toEqual(["b"]);
  expect(notes.join()).toContain("3 forgotten documents");
  expect(await run(path("back"), db, { readmit: true })).toHaveLength(4);
});

test("a new letter at the same path is read", async () => {
  const db = newDb();
  await run(write("scanner/scan.txt", "Prostatakarzinom 2019"), db);
  forget({ db, documents: [path("scanner")] });
  expect(await run(write("scanner/scan.txt", "Prostatakarzinom 2021"), db)).toHaveLength(1);
});

test("a document that could not be opened is forgotten too", async () => {
  const [db, file] = [newDb(), write("old/Quendolin.wpd", "x")];
  await run(path("old"), db);
  forget({ db, documents: [file] });
  expect(await run(path("old"), db)).toEqual([]);
  expect(bytesOf(db)).not.toContain("Quendolin");
});

describe("rows of a table", () => {
  const ROWS = [
    { id: "1", patient: "P-4711", text: "Prostatakarzinom 2019" },
    { id: "2", patient: "P-4711", text: "Prostatakarzinom 2019, Quendolin" },
    { id: "3", patient: "P-0815", text: "Prostatakarzinom 2019" },
  ].map((row) => ({ ...row, label: [{ diagnosis: "C61", date: "2019" }] }));

  test("a patient goes, and another one with the same words stays", async () => {
    const [db, input] = [newDb(), writeLines(ROWS)];
    await run(input, db);
    expect(ids(forget({ db, patients: ["P-4711"] }).documents)).toEqual(["1", "2"]);
    expect(bytesOf(db)).not.toMatch(/P-4711|Quendolin/);
    expect(await run(writeLines(ROWS.toReversed()), db)).toMatchObject([{ id: "3", tumors: [{ icd10: "C61" }] }]);
    expect((await evaluate(input, { db, method: "rules" })).scores.fullyRight).toMatchObject({ value: 1, of: 1 });
  });

  test("an ambiguous or unknown name removes nothing", async () => {
    const [db, first] = [newDb(), writeLines(ROWS)];
    await run([first, writeLines([{ id: "1", text: "Lipom" }])], db);
    expect(() => forget({ db, documents: ["1"] })).toThrow(`Name one of ${first}#1`);
    expect(() => forget({ db, documents: ["2"], patients: ["P-1"] })).toThrow("no patient P-1");
    expect(() => forget({ db, documents: [""] })).toThrow("empty");
    expect(listRuns({ db })[0].documents).toBe(4);
    expect(forget({ db, documents: [`${first}#1`] }).documents).toMatchObject([{ patient: "P-4711" }]);
  });

  test("a study that used the row goes with it", async () => {
    const [db, annotations] = [newDb(), writeLines(ROWS)];
    const study = () => runStudy({ db, annotations, models: [model()], variants: ["1:0", "2:0-uro", "3:0"] });
    await study();
    expect(forget({ db, documents: ["2"] }).studies).toBe(1);
    expect(bytesOf(db)).not.toContain("Quendolin");
    await expect(reportStudy({ db })).rejects.toThrow("holds no study");
    await expect(study()).rejects.toThrow("Row 2");
  });
});

test("a letter that is forgotten while it is being read stays forgotten", async () => {
  const [db, letter] = [newDb(), write("race.txt", "Prostatakarzinom Quendolin")];
  const diagnoses = () => {
    forget({ db, documents: [letter] });
    return '["Prostatakarzinom Quendolin"]';
  };
  expect(await run(letter, db, { model: paperModel({ diagnoses }) })).toEqual([]);
  expect(bytesOf(db)).not.toContain("Quendolin");
});

test("--older-than enforces a retention period, and --dry-run only tells", async () => {
  const db = newDb();
  await run([write("age/alt.txt", "Prostatakarzinom 2009"), write("age/neu.txt", "Prostatakarzinom 2019")], db);
  openSqlite(db).exec("UPDATE documents SET added_at = '2015-01-01T00:00:00.000Z' WHERE id = 1").close();
  expect((await cli("forget", "--older-than", "6m", "--dry-run", "--db", db)).stdout).toMatch(/alt .*Would forget 1 /s);
  expect((await cli("forget", "neu", "--older-than", "6m", "--db", db)).stdout).toContain("Forgot 0 documents");
  expect((await cli("forget", "--older-than", "6m", "--db", db)).stdout).toContain("Forgot 1 document and 3");
  expect(ids(await run(path("age"), db))).toEqual(["neu"]);
  for (const flags of [[], ["--older-than", "6"]]) expect((await cli("forget", ...flags, "--db", db)).code).toBe(2);
});

test("a backup holds what is still in the log, is private, and replaces nothing", async () => {
  const [db, copy] = [newDb(), path("backups/copy.sqlite")];
  await run(write("first.txt", "Lipom"), db);
  const other = openSqlite(db);
  other.prepare("SELECT * FROM runs").all();
  const results = await run(`${ROOT}fixtures/letters/brief-01.pdf`, db);
  await backUp(copy, { db });
  other.close();
  if (process.platform !== "win32") expect(statSync(copy).mode & 0o777).toBe(0o600);
  expect(readResults(2, { db: copy })).toEqual(results);
  await expect(backUp(db, { db })).rejects.toThrow("replaces nothing");
});

const LINUX =
  "/dev/sda1 / ext4 rw 0 0\n//srv/doku /mnt/tumor\\040doku cifs rw 0 0\nsrv:/h /home nfs4 rw 0 0\nx /home/lokal ext4 rw 0 0";
const MACOS = "/dev/disk3 on / (apfs, local)\n//u@srv/doku on /Volumes/Tumor Doku (smbfs, nodev)";
test.each([
  ["/mnt/tumor doku/2026", LINUX, true],
  ["/home/anna", LINUX, true],
  ["/home/lokal", LINUX, false],
  ["/homework", LINUX, false],
  ["/Volumes/Tumor Doku", MACOS, true],
  ["/Users/anna", MACOS, false],
  ["\\\\srv\\doku", "", true],
  ["\\\\?\\UNC\\srv\\doku", "", true],
  ["\\\\?\\C:\\doku", "", false],
  ["C:\\doku", "", false],
])("whether %s is a network share", (place, mounts, expected) => {
  expect(isOnNetworkShare(place, mounts)).toBe(expected);
});
