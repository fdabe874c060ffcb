import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { extract as extractFiles } from "../../src/index.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { openDesk } from "../review/desk.js";
import { cliIn } from "../support/cli.js";
import { parseLines, ROOT, scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

const { folder, path, write, newDb } = scratch();
const extract = (db, ...args) => cliIn(folder)("extract", "--method", "rules", "--json", "--db", db, ...args);
const has = (part) => expect.stringContaining(part);
const TWO_PAGES = readFileSync(`${ROOT}tests/documents/two-pages.tif`);

function storedBytes(db) {
  const database = openSqlite(db, { readonly: true });
  const count = database.prepare("SELECT total(length(bytes)) FROM contents").pluck().get();
  database.close();
  return count;
}

test("nothing is stored of a file, a table or a row that is past a limit", async () => {
  truncateSync(write("large/a.txt", ""), 250 * 2 ** 20);
  write("large/b.txt", "Seminom ".repeat(20));
  write("large/c.csv", "Text\nSeminom\nCLL");
  write("large/d.csv", `Text\n${"Seminom ".repeat(20)}`);
  write("large/e.tif", TWO_PAGES);
  const db = newDb();
  const { stdout } = await extract(db, "large", "--max-characters", "100", "--max-rows", "1", "--max-pages", "1");
  expect(parseLines(stdout).map(({ error }) => error)).toEqual(
    ["characters", "characters", "rows", "characters", "pages"].map((limit) => has(`--max-${limit}`)),
  );
  expect(storedBytes(db)).toBe(0);
  await collect(extractFiles(path("large/b.txt"), { method: "rules", db }));
  expect(storedBytes(db)).toBe(160);
});

test("an upload that turns out to be past a limit is listed, but not kept", async () => {
  const db = newDb();
  const desk = await openDesk({ db, maxCharacters: 100 });
  await desk.upload("a.txt", "Seminom ".repeat(20));
  await desk.read();
  await desk.read({ retry: true });
  expect([await desk.names("list=failed"), storedBytes(db)]).toEqual([["a"], 0]);
});

test.skipIf(process.platform === "win32")("escape codes in a file's name never reach the terminal", async () => {
  const name = "a\x1b]0;x\x07\x9b2J\r";
  for (const extension of ["txt", "xls", "log"]) write(`codes/${name}.${extension}`, "Seminom");
  const db = newDb();
  const outputs = [
    await extract(db, "codes"),
    await cliIn(folder)("runs", "--failed", "--db", db),
    await extract(db, `--${name}`, "x"),
  ];
  for (const { stdout, stderr } of outputs) expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  expect(parseLines(outputs[0].stdout)[0].id).toBe(name);
});

test.skipIf(process.platform !== "linux")("a name in Latin-1 is read, in a folder and when it is named", async () => {
  write("old/Jörg.txt", "CLL");
  for (const name of ["Müller.txt", "Jörg.txt", "Märklin.csv"])
    writeFileSync(Buffer.from(path(`old/${name}`), "latin1"), "Befund\nSeminom");
  const sources = async (...args) =>
    parseLines((await extract(newDb(), ...args)).stdout).map(({ source, error }) => error ?? source);
  expect(await sources("old")).toEqual(["old/J%F6rg.txt", "old/Jörg.txt", "old/Märklin.csv", "old/Müller.txt"]);
  // This is how Node hands over an argument in Latin-1.
  expect(await sources("old/M\uFFFDller.txt")).toEqual(["old/Müller.txt"]);
});
