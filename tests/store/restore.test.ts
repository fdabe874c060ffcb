import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { backUp, forget, importKnownTumors, listBackups, restore } from "../../src/index.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { openDesk } from "../review/desk.js";
import { cliIn } from "../support/cli.js";
import { ROOT, scratch } from "../support/scratch.js";
import { allBytes, dailyBackup, eventually, namesIn, read } from "./disk.js";

const { folder, path, newDb, write, writeLines } = scratch();
const cli = cliIn(folder);
const ROWS = writeLines([
  { id: "a", patient: "P-4711", text: "Prostatakarzinom 2019, Quendolin" },
  { id: "b", patient: "P-0815", text: "Seminom links 2020" },
]);
const LATER = write("c.txt", "Kolonkarzinom 2021");
const KNOWN = write("known.csv", "Patient;ICD-10;Seite;Diagnosedatum;Tumor-ID\nP-4711;C61;;;T-1\nP-9999;C64;;;T-2");
const oldDump = (version) => readFileSync(`${ROOT}tests/store/old/version-${version}.sql`, "utf8");

async function backedUp() {
  const [db, copy] = [newDb(), newDb()];
  await read(ROWS, db);
  await importKnownTumors(KNOWN, { db });
  await backUp(copy, { db });
  return { db, copy };
}

const overwrite = (db, at) => writeFileSync(db, readFileSync(db).fill(7, at, at + 8192));
const MISHAPS = {
  deleted: (db) => rmSync(db),
  "cut to nothing": (db) => truncateSync(db),
  "cut in half": (db) => truncateSync(db, statSync(db).size / 2),
  "damaged at its start": (db) => overwrite(db, 0),
  "damaged inside": (db) => overwrite(db, 8192),
};

describe("restore", () => {
  test("keeps the replaced database, lists it, and can bring it back", async () => {
    const { db, copy } = await backedUp();
    const before = readFileSync(copy);
    await read(LATER, db);
    expect((await cli("restore", copy, "--db", db)).stdout).toMatch(/holds 2 documents.*is kept as/s);
    expect([namesIn(db), readFileSync(copy).equals(before)]).toEqual([["a", "b"], true]);
    if (process.platform !== "win32") expect(statSync(db).mode & 0o777).toBe(0o600);
    const [{ file }] = listBackups({ db });
    expect((await cli("restore", "--db", db)).stdout).toContain(file);
    await restore(file, { db });
    expect(namesIn(db)).toEqual(["a", "b", "c"]);
    expect(readdirSync(folder).filter((name) => name.includes(".part"))).toEqual([]);
  });

  test("is refused while the database is open", async () => {
    const { db, copy } = await backedUp();
    await read(LATER, db);
    const desk = await openDesk({ db });
    expect(await cli("restore", copy, "--db", db)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("is open in"),
    });
    await expect(restore(copy, { db })).rejects.toThrow("is open in another command");
    expect(await desk.names()).toHaveLength(3);
  });

  test.each(Object.keys(MISHAPS))("refuses a backup that is %s", async (mishap) => {
    const { db, copy } = await backedUp();
    MISHAPS[mishap](copy);
    await expect(restore(copy, { db })).rejects.toThrow(/no backup|damaged.*nothing was restored/);
    expect([namesIn(db), listBackups({ db })]).toEqual([["a", "b"], []]);
  });

  test("neither takes nor replaces another program's database", async () => {
    const [{ db, copy }, other] = [await backedUp(), newDb()];
    openSqlite(other).exec("CREATE TABLE other (a)").close();
    await expect(restore(other, { db })).rejects.toThrow(`${other} is another program's`);
    await expect(restore(copy, { db: other })).rejects.toThrow(`${other} is another program's`);
    await expect(restore(db, { db })).rejects.toThrow("the database itself");
  });

  test("leaves no stale log to be merged into the restored file", async () => {
    const { db, copy } = await backedUp();
    const other = openSqlite(db);
    other.prepare("SELECT * FROM runs").all();
    await read(LATER, db);
    const log = readFileSync(`${db}-wal`);
    other.close();
    rmSync(db);
    writeFileSync(`${db}-wal`, log);
    await restore(copy, { db });
    expect([existsSync(`${db}-wal`), namesIn(db)]).toEqual([false, ["a", "b"]]);
  });

  test.each(Object.keys(MISHAPS))("forgets again when the database is %s", async (mishap) => {
    const { db, copy } = await backedUp();
    forget({ db, patients: ["P-4711", "P-9999"] });
    MISHAPS[mishap](db);
    expect(await restore(copy, { db })).toMatchObject({ documents: 1, forgotten: { documents: 1, importedRows: 2 } });
    expect(allBytes(db)).not.toMatch(/Quendolin|P-4711|P-9999/);
    expect(await read(ROWS, db)).toMatchObject([{ id: "b" }]);
  });

  test("forgets again by the database alone, and by a retention period", async () => {
    const [db, copy] = [newDb(), newDb()];
    await read(ROWS, db);
    await importKnownTumors(KNOWN, { db });
    openSqlite(db).exec("UPDATE known_tumors SET added_at = '2015-01-01T00:00:00.000Z' WHERE code = 'C61'").close();
    await backUp(copy, { db });
    forget({ db, olderThan: "1y" });
    rmSync(`${db}-backups`, { recursive: true });
    expect(await restore(copy, { db })).toMatchObject({ documents: 2, forgotten: { importedRows: 1 } });
  });

  test("keeps what a forgotten patient has brought since", async () => {
    const [{ db }, later] = [await backedUp(), newDb()];
    forget({ db, patients: ["P-4711"] });
    await read(writeLines([{ id: "neu", patient: "P-4711", text: "Lipom" }]), db);
    await importKnownTumors(KNOWN, { db });
    await backUp(later, { db });
    expect(await restore(later, { db })).toMatchObject({ documents: 2, forgotten: { documents: 0, importedRows: 0 } });
  });

  test.each(["before", "between", "after"])("does not undo --readmit, with a backup from %s", async (when) => {
    const { db, copy } = await backedUp();
    const copies = { before: copy, between: newDb(), after: newDb() };
    forget({ db, patients: ["P-4711"] });
    await backUp(copies.between, { db });
    await read(ROWS, db, { readmit: true });
    await backUp(copies.after, { db });
    truncateSync(db);
    expect((await restore(copies[when], { db })).documents).toBe(when === "between" ? 1 : 2);
    expect(await read(ROWS, db)).toHaveLength(2);
    forget({ db, documents: ["a"] });
    truncateSync(db);
    expect((await restore(copies[when], { db })).documents).toBe(1);
    expect(await read(ROWS, db)).toHaveLength(1);
  });

  test.each([1, 6])("takes a backup of format %i, and leaves it in that format", async (version) => {
    const [db, old] = [newDb(), newDb()];
    openSqlite(old).exec(oldDump(version)).close();
    const before = readFileSync(old);
    await restore(old, { db });
    const { documents } = forget({ db, olderThan: "0d" });
    expect(await restore(old, { db })).toMatchObject({ documents: 0, forgotten: { documents: documents.length } });
    expect(readFileSync(old).equals(before)).toBe(true);
  });
});

describe("the desk's backups", () => {
  test("are private, and there is none of an empty database", async () => {
    const db = newDb();
    await (await openDesk({ db })).close();
    expect(existsSync(`${db}-backups`)).toBe(false);
    await read(ROWS, db);
    const file = await dailyBackup(db);
    expect(namesIn(file)).toEqual(["a", "b"]);
    if (process.platform === "win32") return;
    expect([file, `${db}-backups`].map((one) => statSync(one).mode & 0o777)).toEqual([0o600, 0o700]);
  });

  test("go on day after day, and the last seven stay", async () => {
    const { db } = await backedUp();
    vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"], now: new Date(2031, 0, 1, 12) });
    onTestFinished(() => void vi.useRealTimers());
    const desk = await openDesk({ db });
    for (let day = 1; day <= 9; day++) {
      await eventually(() => {
        vi.setSystemTime(new Date(2031, 0, day, 12));
        vi.advanceTimersByTime(600_000);
        return listBackups({ db })[0]?.made;
      }).toBe(`2031-01-0${day}`);
    }
    await desk.close();
    expect(
      listBackups({ db })
        .map(({ made }) => made.at(-1))
        .join(""),
    ).toBe("9876543");
  });

  test("fail with a warning on the page", async () => {
    const { db } = await backedUp();
    writeFileSync(`${db}-backups`, "in the folder's place");
    const desk = await openDesk({ db });
    await eventually(async () => (await desk.get("desk")).warnings.join()).toContain("Sicherung ist fehlgeschlagen");
  });

  test("are reached by forget, whatever their state and format", async () => {
    const { db } = await backedUp();
    const file = await dailyBackup(db);
    const beside = (name) => `${db}-backups/${name}`;
    openSqlite(beside("daily-2020-01-01.sqlite")).exec(oldDump(5)).close();
    for (const name of ["daily-2020-01-02.sqlite", "daily-2020-01-03.sqlite.1.part"]) copyFileSync(file, beside(name));
    MISHAPS["damaged at its start"](beside("daily-2020-01-02.sqlite"));
    await cli("forget", "--patient", "P-4711", "--dry-run", "--db", db);
    expect(namesIn(file)).toEqual(["a", "b"]);
    const { stdout } = await cli("forget", "--patient", "P-4711", "--db", db);
    expect(stdout).toMatch(/cleaned 2 backups.*Deleted \S+2020-01-02/s);
    expect(allBytes(db)).not.toMatch(/Quendolin|P-4711/);
    expect(namesIn(file)).toEqual(["b"]);
  });

  test("make forget fail when one cannot be cleaned, and the next forget completes it", async () => {
    const { db } = await backedUp();
    const file = await dailyBackup(db);
    const setFormat = (change) => {
      const backup = openSqlite(file);
      backup.pragma(`user_version = ${backup.pragma("user_version", { simple: true }) + change}`);
      backup.close();
    };
    setFormat(100);
    expect(() => forget({ db, documents: ["a"] })).toThrow(/not from these backups.*newer version/s);
    setFormat(-100);
    expect(() => forget({ db, documents: ["a"] })).toThrow("holds no document");
    expect(allBytes(db)).not.toContain("Quendolin");
  });

  test("are not read as letters", async () => {
    const db = path("inbox/tumordoku.sqlite");
    await read(write("inbox/a.txt", "Lipom"), db);
    await dailyBackup(db);
    const notes = [];
    expect(await read(path("inbox"), db, { onNote: (note) => notes.push(note) })).toHaveLength(1);
    expect(notes.join()).not.toContain("backups");
  });
});
