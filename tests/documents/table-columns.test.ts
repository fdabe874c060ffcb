import { appendFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { findDocuments } from "../../src/documents/find.js";
import { decodeCharacters, decodeInPieces } from "../../src/files/decode.js";
import { csvRows } from "../../src/files/tables/csv.js";
import { extract } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { makeXlsx } from "./make-office.js";

const { write, newDb } = scratch();
const has = (part) => expect.stringContaining(part);

/** Each row as its tumors, what is set aside and its flags, or as its error. */
async function read(content, options = {}, name = "t.csv") {
  const [results, notes] = [[], []];
  const path = write(name, Array.isArray(content) ? stringify(content, { delimiter: ";" }) : content);
  const onNote = (note) => note.startsWith("Run") || notes.push(note);
  for await (const result of extract(path, { method: "rules", db: newDb(), onNote, ...options })) results.push(result);
  const rows = results.map(({ error, tumors, setAside, warnings }) => {
    const found = tumors.map(({ icd10, firstDiagnosis, reasons }) =>
      [icd10, firstDiagnosis ?? [], reasons].flat().join(" "),
    );
    return error ?? [...found, ...setAside.map(({ reason }) => reason), ...warnings].join(", ");
  });
  return { rows, notes, results };
}

test("a cell is read as the hospital system shows it", async () => {
  const cells = {
    "<ul><li>Gicht, ED 2009</li><li>Zervixkarzinom</li></ul>": "C53",
    "&lt;p&gt;Kein Fieber&lt;/p&gt;&lt;p&gt;Schilddr&amp;uuml;senkarzinom&lt;/p&gt;": "C73",
    "Gicht, ED 2009\nSchilddr&uuml;senkarzinom": "C73",
    "<p><s>Ovarialkarzinom</s></p><p>Seminom</p>": "C62",
    "{\\rtf1\\ansi Gicht, ED 2009\\par Schilddr\\'fcsenkarzinom\\par}": "C73",
    "Gicht, ED 2009\\par Schilddr\\'fcsenkarzinom": "C73",
    "{\\E\\rtf1 Gicht, ED 2009\\E\\par Seminom}": "C62",
    "Gicht, ED 2009\\.br\\Schilddr\\XFC\\senkarzinom": "C73",
    "Kein Fieber~Seminom~Gicht, ED 2009": "C62",
    "Gicht, ED 2009\\r\\nSeminom": "C62",
    "Seminom, AFP <5 und HCG >2, ED ~2019": has("C62 2019"),
    "{\\rtf1 Gicht\\par Semi": has("HTML or RTF that is cut off"),
  };
  const { rows } = await read([["ID", "Text"], ...Object.keys(cells).map((cell, at) => [at + 1, cell])]);
  expect(rows).toEqual(Object.values(cells));
});

test("further text columns are read, each under its header", async () => {
  const { rows, notes } = await read([
    ["ID", "Nachname", "Diagnose", "Diagnose 2", "Familienanamnese"],
    [1, "Krebs", "Seminom", "CLL", "Mammakarzinom"],
    [2, "Muster", "", "Zervixkarzinom", ""],
    [3, "Muster", "", "", "Mammakarzinom"],
  ]);
  expect(rows).toEqual(["C62, C91, relative", "C53", "relative"]);
  expect(notes).toEqual([has("column 3, 4 and 5 as its text")]);
});

test("text under an unknown header refuses the table until the columns are chosen", async () => {
  const table = "ID;Text;Feld7\n1;Seminom;Zervixkarzinom";
  expect((await read(table)).rows).toEqual([has("column 2 or 3. Choose with --text-column")]);
  expect((await read(table, { textColumn: ["text", "3"] })).rows).toEqual([expect.stringMatching(/C62.*C53/)]);
  expect(await read(table, { textColumn: "text" })).toMatchObject({ rows: ["C62"], notes: [has("without the text")] });
});

test("a tumor far down in a column that is not read fails its row", async () => {
  const documents = await findDocuments([write("far.csv", `Text;Feld7\n${"Gicht;\n".repeat(1000)}Gicht;Seminom`)]);
  await expect(documents.at(-1).load()).rejects.toThrow("in a column that is not read");
});

test("the column of first diagnosis dates a row's tumor, and flags what it cannot settle", async () => {
  const { rows, results } = await read([
    ["Diagnose", "Geburtsdatum", "Erstdiagnose"],
    ...[
      ["Seminom", "12.03.2019"],
      ["Seminom, ED 2019", "03/2019"],
      ["Seminom, ED 2015", "2019"],
      ["Seminom", "03/04/2019"],
      ["Seminom\nCLL", "2019"],
      ["Seminom, ED 2019\nCLL", "2019"],
      ["Seminom", ""],
    ].map(([text, date]) => [text, "01.02.1950", date]),
  ]);
  expect(rows).toEqual([
    "C62 2019-03-12",
    "C62 2019-03",
    "C62 2015 date-conflict",
    "C62 date-unassigned",
    "C62 date-unassigned, C91 date-unassigned",
    "C62 2019, C91",
    "C62",
  ]);
  expect(results[0].tumors[0].evidence.date.text).toBe("12.03.2019");
});

test("another date is not taken for the first diagnosis unless it is named", async () => {
  const table = "Text;Datum\nSeminom;12.03.2019";
  expect(await read(table)).toMatchObject({ rows: ["C62"], notes: [has("--date-column")] });
  expect((await read(table, { dateColumn: "datum" })).rows).toEqual(["C62 2019-03-12"]);
  const line = '{"text": "Seminom", "ED": 2019}';
  expect(await read(line, {}, "t.jsonl")).toMatchObject({ rows: ["C62"], notes: [has("--date-column")] });
  expect((await read(line, { dateColumn: "ED" }, "t.jsonl")).rows).toEqual(["C62 2019"]);
});

const SUSPECTED = "suspected, suspicion-unresolved";

test.each([
  [
    "Diagnosesicherheit",
    ["G", "Z", "a", "V - Verdacht auf", "7", ""],
    ["C62", "C62", "excluded", SUSPECTED, "C62 diagnosis-doubtful", "C62"],
  ],
  ["Verdacht", ["x", "nein"], [SUSPECTED, "C62"]],
  ["ICD", ["C62.9 G", "C62.9 A", "C62.9"], ["C62", "excluded", "C62"]],
  ["Kz", ["G", "V"], [has("Give --certainty-column its number, or none")]],
  ["Station", ["A", "B"], ["C62", "C62"]],
])("a column %s with %j decides whether the tumor is certain", async (header, cells, rows) => {
  expect((await read([["Text", header], ...cells.map((cell) => ["Seminom", cell])])).rows).toEqual(rows);
});

test("a certainty that may belong to another diagnosis of the row only flags the tumor", async () => {
  const { rows } = await read("Diagnose;Bemerkung;Sicherheit\nPneumonie bei Seminom;;A\nSeminom;Kontrolle;A");
  expect(rows).toEqual([has("diagnosis-doubtful"), "excluded"]);
});

const inline = (place, text) => `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;

test("a merged cell holds for each of its rows, and a month keeps its precision", async () => {
  const rows = [
    inline("A1", "Fall") + inline("B1", "PatID") + inline("C1", "Text") + inline("D1", "ED"),
    `${inline("A2", "F1") + inline("B2", "4711") + inline("C2", "Seminom")}<c r="D2" s="1"><v>43525</v></c>`,
    inline("C3", "CLL"),
    inline("C4", "Gicht"),
  ].map((cells) => `<row>${cells}</row>`);
  const merges = '<mergeCells><mergeCell ref="A2:A3"/><mergeCell ref="B2:B3"/></mergeCells>';
  const styles = '<cellXfs><xf/><xf numFmtId="17"/></cellXfs>';
  const { results, rows: found } = await read(makeXlsx(rows.join("") + merges, { styles }), {}, "t.xlsx");
  expect(results.map(({ id, patient }) => `${id} ${patient}`)).toEqual(["F1 4711", "F1 4711", "4 null"]);
  expect(found).toEqual(["C62 2019-03", "C91", ""]);
});

test.each(["t.csv", "t.txt"])("%s is read in the encoding that is named, unless it is UTF-8", async (name) => {
  const text = "Diagnosen\nSchilddrüsenkarzinom";
  const db = newDb();
  expect((await read(iconv.encode(text, "cp850"), { db }, name)).rows).toEqual([has("--encoding")]);
  for (const [saved, encoding] of [
    ["cp850", "cp850"],
    ["utf8", "cp850"],
    ["utf16le", "utf-16le"],
  ]) {
    expect((await read(iconv.encode(text, saved), { db, encoding }, name)).rows).toEqual(["C73"]);
  }
  await expect(read(text, { encoding: "latin99" }, name)).rejects.toThrow("no encoding");
});

const cutAt = (whole, cuts) => {
  const ends = [0, ...cuts.map((cut) => cut % (whole.length + 1)).sort((a, b) => a - b), whole.length];
  return ends.slice(1).map((end, at) => whole.slice(ends[at], end));
};

test("a table's rows are the same wherever the file is cut into pieces", () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a1;""\n\n '), maxLength: 40, size: "max" });
  const property = fc.property(texts, fc.array(fc.nat()), (text, cuts) => {
    expect([...csvRows(cutAt(text, cuts), ";")]).toEqual([...csvRows([text], ";")]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a text is the same wherever its bytes are cut into chunks", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."aä€😀\r\n") });
  const property = fc.property(
    texts,
    fc.constantFrom("utf8", "utf16le", "latin1"),
    fc.array(fc.nat()),
    (text, encoding, cuts) => {
      const start = Buffer.from(encoding === "utf16le" ? "\uFEFFText" : "Text", encoding);
      const bytes = Buffer.from(encoding === "latin1" ? text.replace(/[€😀]/gu, "ö") : text, encoding);
      const pieces = decodeInPieces([start, ...cutAt(bytes, cuts)], "");
      expect([...pieces].join("")).toBe(decodeCharacters(Buffer.concat([start, bytes]), ""));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("rows are read when their turn comes, and fail if the table has changed by then", async () => {
  const path = write("long.csv", `Text\n${`${"Gicht ".repeat(200)}\n`.repeat(500)}`);
  const documents = await findDocuments([path]);
  await documents[0].load();
  appendFileSync(path, "Seminom\n");
  for (const { load } of documents.slice(-2)) await expect(load()).rejects.toThrow("changed while");
});
