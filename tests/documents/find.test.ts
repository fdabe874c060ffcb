import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import type { Document } from "../../src/documents/document.js";
import { findDocuments } from "../../src/documents/find.js";
import { parseJsonLines } from "../../src/files/json-lines.js";

async function folderOf(files: Record<string, string>): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "tumordoku-find-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

const named = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, "x"]));
const paths = (folder: string, documents: Document[]): string[] =>
  documents.map(({ source }) => relative(folder, source.path));
const outcomes = (documents: Document[]): Promise<string[]> =>
  Promise.all(
    documents.map((document) =>
      document.load().then(
        ({ bytes }) => Buffer.from(bytes).toString(),
        (error) => error.message,
      ),
    ),
  );

test("a folder is searched in a fixed order, and files of one name stay apart", async () => {
  const folder = await folderOf(named("b/brief.txt", "a/brief.txt", "Z.PDF"));
  const documents = await findDocuments([folder]);
  expect(paths(folder, documents)).toEqual(["Z.PDF", join("a", "brief.txt"), join("b", "brief.txt")]);
  expect(documents.map(({ source }) => source.id)).toEqual(["Z", "brief", "brief"]);
});

test("a file is listed once, however often it is named or linked", async () => {
  const folder = await folderOf(named("a.txt"));
  await symlink(folder, join(folder, "loop"), "junction");
  expect(paths(folder, await findDocuments([join(folder, "a.txt"), folder, folder]))).toEqual(["a.txt"]);
});

test("clutter is passed over in silence, and other files are reported as skipped", async () => {
  const folder = await folderOf(
    named(".a.txt", "~$a.docx", "Thumbs.db", "desktop.ini", "t.sqlite", "t.sqlite-wal", "a.log"),
  );
  const skipped: string[] = [];
  expect(await findDocuments([folder], { onNote: (note) => skipped.push(note) })).toEqual([]);
  expect(skipped).toEqual([expect.stringContaining(join(folder, "a.log"))]);
});

test("what cannot be had is a document that fails to load", async () => {
  const folder = await folderOf({
    ...named("a.wpd", "b.BMP", "b.ods", "b.rar", "d.log"),
    "c.jsonl": "\n",
    c1: "%PDF-",
  });
  expect(await outcomes(await findDocuments([folder, join(folder, "d.log"), join(folder, "e.pdf")]))).toEqual(
    ["as .docx", "as .png", "as .xlsx", "Unpack", "is empty", "is a PDF", "does not read", "does not exist"].map(
      (part) => expect.stringContaining(part),
    ),
  );
});

test("a file's bytes are read only when it is loaded", async () => {
  const folder = await folderOf(named("a.txt"));
  const documents = await findDocuments([folder]);
  await writeFile(join(folder, "a.txt"), "later");
  expect(await outcomes(documents)).toEqual(["later"]);
});

test("rows keep their ids as text, and are told apart by their line", async () => {
  const rows = [
    '{"id":"007","text":"a","patient":4}',
    "",
    '{"id":"007","text":"b"}',
    '{"id":" ","TEXT":"c"}',
    '{"id":0,"text":"d"}',
  ];
  const documents = await findDocuments([await folderOf({ "a.ndjson": rows.join("\r\n") })]);
  expect(documents.map(({ source }) => [source.id, source.row, source.patient])).toEqual([
    ["007", 1, "4"],
    ["007", 3, null],
    ["4", 4, null],
    ["0", 5, null],
  ]);
  expect(await outcomes(documents)).toEqual(["a", "b", "c", "d"]);
});

test("a bad row fails alone, and its text stays out of the message", async () => {
  const rows = [
    '{"text": Seminom}',
    '{"note":"Seminom"}',
    "null",
    '{"patient":12345678901234567890,"text":"Seminom"}',
    '{"text":"ok"}',
  ];
  const messages = await outcomes(await findDocuments([await folderOf({ "a.jsonl": rows.join("\n") })]));
  expect(messages).toEqual(
    [/^Line 1 .* not valid JSON/, /no "text"/, /no "text"/, /kept exactly/, /^ok$/].map((part) =>
      expect.stringMatching(part),
    ),
  );
  expect(messages.join()).not.toContain("Seminom");
});

test("any text comes back from a row unaltered, whatever stands on the line before it", async () => {
  const path = join(await folderOf({}), "a.jsonl");
  const texts = fc.string({ unit: fc.constantFrom(...'a\u0308ä\r\n\u2028"\\😀\0') });
  await fc.assert(
    fc.asyncProperty(fc.string(), texts, async (noise, text) => {
      await writeFile(path, `${noise}\n${JSON.stringify({ text })}\n`);
      expect(parseJsonLines(path, await readFile(path)).at(-1)).toEqual({ row: 2, value: { text } });
      expect((await outcomes(await findDocuments([path]))).at(-1)).toBe(text);
    }),
    { seed: 1 },
  );
});
