import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { findDocuments } from "../../src/documents/find.js";
import { HEADER } from "../../src/export/columns.js";
import { cliIn } from "../support/cli.js";
import { parseLines, scratch } from "../support/scratch.js";
import { makeDocx, makeXlsx, withDirectoryField } from "./make-office.js";

const { folder, write, newDb } = scratch();
const has = (part) => expect.stringContaining(part);

/** The id, patient and text or error of each document, and the notes. */
async function read(content, options = {}, name = "t.csv") {
  const notes = [];
  const documents = await findDocuments([write(name, content)], { ...options, onNote: (note) => notes.push(note) });
  const outcome = (document) =>
    document.load().then(
      ({ bytes }) => Buffer.from(bytes).toString(),
      (error) => `! ${error.message}`,
    );
  const rows = await Promise.all(documents.map(async (one) => [one.source.id, one.source.patient, await outcome(one)]));
  return { rows, notes, texts: rows.map((row) => row[2]) };
}
const workbook = (...sheets) => writeXlsxFile(sheets.map((data, at) => ({ sheet: `S${at}`, data }))).toBuffer();
const readXlsx = async (content, options = {}) => read(await content, options, "t.xlsx");

const HEAD = ["Dok-Nr", "PatID", "Diagnosetext"];
const ROWS = [
  ["00123", "4711", 'Hämangiom; "groß",\nED 2019'],
  ["00124", "4712", "Diabetes"],
];
const csv = (rows, delimiter = ";") => stringify(rows, { delimiter });

test.each([
  ...[",", ";", "\t", "|"].map((separator) => [`the separator ${separator}`, csv([HEAD, ...ROWS], separator)]),
  ["a sep= line", `sep=#\n${csv([HEAD, ...ROWS], "#")}`],
  ["Windows-1252 and CRLF", Buffer.from(csv([HEAD, ...ROWS]).replaceAll("\n", "\r\n"), "latin1")],
  ["UTF-16", Buffer.from(`\uFEFF${csv([HEAD, ...ROWS], "\t")}`, "utf16le")],
  ["titles", csv([["Befunde"], ["Stand:", "01.02.2024"], [], HEAD, ...ROWS])],
  ["empty rows and a repeated header", csv([HEAD, ROWS[0], ["", "", ""], HEAD, ROWS[1]])],
  ["numbers from pandas", csv([HEAD, ...ROWS]).replace("4711", "4711.0")],
  ["other headers", csv([[" ID ", "Patientennummer", "TEXT"], ...ROWS])],
])("a table with %s gives the same documents", async (_, content) => {
  expect(await read(content)).toMatchObject({ rows: ROWS, notes: [] });
});

test.each([
  ["a code beside the text", "Diagnose;Freitext\nC62;Seminom, links", ["Seminom, links"]],
  ["one column", "Befund\nSeminom, links; klein\nLipom", ["Seminom, links; klein", "Lipom"]],
  ["an unknown header", "Nr;Feld7\n1;Seminom", ["Seminom"]],
  ["no header", "1;Befund;Seminom\n2;Befund;Diabetes", ["Seminom", "Diabetes"]],
  ["unquoted quotation marks", 'id;text\n1;"Roter" Fleck\n2;Nadel 5"', ['"Roter" Fleck', 'Nadel 5"']],
  ["a decimal comma at a line's start", 'id,text\n1,"Lipom\n2,5 cm"', ["Lipom\n2,5 cm"]],
])("the text is found with %s", async (_, content, texts) => {
  expect((await read(content)).texts).toEqual(texts);
});

test.each([
  ["Diagnose;Feld7\nSeminom;Lipom", {}, "column 1 or 2. Choose with --text-column"],
  ["Befund;Feld7\nvorhanden;Seminom", {}, "column 1 or 2. Choose with --text-column"],
  ["Seminom;Lipom\nSeminom;Lipom", {}, "--text-column"],
  ["Name;Raum\nAnna Muster;12", {}, "Name it with --text-column"],
  ["PatID;PID;Text\n1;2;Seminom", {}, "--patient-column"],
  ["id;text\n1;Seminom", { idColumn: "Dok" }, 'no column "Dok". Correct --id-column'],
  ["id;text\n\n", {}, "a header but no rows"],
  ["\n;;\n", {}, "is empty"],
  ["id;text\n1;Seminom\n2;Seminom", { maxRows: 1 }, "--max-rows"],
  ["id;text\n1;Seminom", { maxFileMb: 1e-6 }, "--max-file-mb"],
])("%j with %j is refused, without a cell in the message", async (content, options, message) => {
  const { texts } = await read(content, options);
  expect(texts).toEqual([has(message)]);
  expect(texts[0]).not.toMatch(/seminom/i);
});

test("flags name columns in any letter case or by number, and the keys of JSON Lines", async () => {
  const flags = ["--text-column", "befund", "--id-column", "1", "--patient-column", "FALL"];
  const table = write("flags.csv", "Code;Fall;Diagnose;BEFUND\n007;9;Lipom;Seminom");
  const { stdout } = await cliIn(folder)("extract", table, ...flags, "--method", "rules", "--json", "--db", newDb());
  expect(parseLines(stdout)).toMatchObject([{ id: "007", patient: "9", tumors: [{ icd10: "C62" }] }]);
  const lines = (options) => read('{"Dok":"1","Befund":"Lipom"}\n{"Befund":"x"}', options, "t.jsonl");
  expect((await lines({ textColumn: "BEFUND", idColumn: "dok" })).rows[0]).toEqual(["1", null, "Lipom"]);
  expect((await lines({ patientColumn: "pid" })).texts).toEqual([has("Correct --patient-column")]);
  expect((await lines({ maxRows: 1 })).texts).toEqual([has("--max-rows")]);
});

test("case numbers, names and placeholders join no patients, and rows of one id stay apart", async () => {
  const named = await read("Fallnummer;Patient;Text\n7;Muster, Max;A\n7;Muster, Max;B\n;;C");
  expect(named).toMatchObject({
    notes: [has("--patient-column")],
    rows: [
      ["7", null, "A"],
      ["7", null, "B"],
      ["4", null, "C"],
    ],
  });
  expect((await read("Patient;Text\nNULL;A\n0;B\nP-1;C")).rows.map((row) => row[1])).toEqual([null, null, "P-1"]);
});

test.each([
  ["2;", "has no text"],
  ["2;Seminom; links", "more cells"],
  ['2;"Seminom', "never closed"],
  ["1,23457E+11;Seminom", "rounded"],
])("the row %j fails alone", async (row, message) => {
  for (const last of ["Myom", '"Myom"', 'Myom 5"']) {
    const { texts } = await read(`id;text\n1;Lipom\n${row}\n3;Diabetes\n4;${last}\n`);
    expect(texts).toEqual(["Lipom", expect.stringMatching(`^! Row 3 .*${message}`), "Diabetes", has("Myom")]);
  }
});

test("a text that a line break has split is not read in part, and does not become an id", async () => {
  expect((await read("id;text\n1;Seminom\nED 2019\n2;Lipom")).rows).toEqual([
    ["1", null, has("next line")],
    ["3", null, has("too few cells")],
    ["2", null, "Lipom"],
  ]);
});

test("any text survives a table, with any separator", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'aä,;\t|"\n ') }).map((tail) => `x${tail}`);
  const property = fc.asyncProperty(
    fc.array(text, { minLength: 1 }),
    fc.constantFrom(...",;\t|"),
    async (texts, separator) => {
      const content = csv([["id", "text"], ...texts.map((one, at) => [at, one])], separator);
      expect((await read(content)).texts).toEqual(texts);
    },
  );
  await fc.assert(property, { seed: 1 });
});

test("stray quotation marks never put two rows into one snippet", async () => {
  const text = fc.constantFrom("Lipom", '"Lipom', 'Lipom"', '"Lipom"', 'Li"pom', '"', '""Lipom');
  const property = fc.asyncProperty(fc.array(text, { minLength: 1 }), fc.boolean(), async (texts, idFirst) => {
    const rows = [["id", "text"], ...texts.map((one, at) => [at + 1, one])];
    const content = rows.map((row) => (idFirst ? row : row.toReversed()).join(";")).join("\n");
    expect((await read(content)).texts).toHaveLength(texts.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("every sheet is read, reported or noted", async () => {
  const unclear = [
    ["Diagnose", "Feld7"],
    ["Seminom", "Lipom"],
  ];
  const { rows, notes } = await readXlsx(
    workbook([["Export"]], [["Titel"], HEAD, ...ROWS], [["Text"], ["Myom"]], unclear),
  );
  expect(rows).toEqual([...ROWS, ["sheet 3 row 2", null, "Myom"], ["sheet 4", null, has("--text-column")]]);
  expect(notes).toEqual([has("Skipped sheet 1")]);
});

const inline = (text, place = "") => `<c ${place && `r="${place}"`} t="inlineStr"><is><t>${text}</t></is></c>`;
const HEADER_ROW = `<row>${inline("id")}${inline("text")}</row>`;

test("a number keeps the zeros of its format, and a long one is exact or refused", async () => {
  const styles =
    '<numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs>';
  const numbers = [
    [1, "123"],
    [0, "1.23456789012E+11"],
    [0, "12345678901234567"],
    [0, "1.23456789012345E+17"],
  ];
  const rows = numbers.map(
    ([style, value]) => `<row><c s="${style}"><v>${value}</v></c>${inline("A_x000D_\nB")}</row>`,
  );
  expect((await readXlsx(makeXlsx(HEADER_ROW + rows.join(""), { styles }))).rows).toEqual([
    ...["00123", "123456789012", "12345678901234567"].map((id) => [id, null, "A\nB"]),
    ["5", null, has("rounded")],
  ]);
});

test("what is struck out in a workbook is left out, by a run's format or else by its cell's", async () => {
  const styles = '<fonts><font/><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs>';
  const run = (text, format?) => `<r>${format === undefined ? "" : `<rPr>${format}</rPr>`}<t>${text}</t></r>`;
  const cells = [
    [0, run("Lipom") + run(", Melanom", "<strike/>")],
    [1, run("Melanom, ") + run("Seminom", '<strike val="0"/>')],
  ];
  const rows = cells.map(
    ([style, runs]) => `<row>${inline("a")}<c s="${style}" t="inlineStr"><is>${runs}</is></c></row>`,
  );
  expect((await readXlsx(makeXlsx(HEADER_ROW + rows.join(""), { styles }))).texts).toEqual(["Lipom", "Seminom"]);
});

test("a far-away cell costs no memory", async () => {
  const rows = `${HEADER_ROW}<row>${inline("1")}${inline("Lipom")}</row><row r="1048576">${inline("x", "XFD1048576")}</row>`;
  expect((await readXlsx(makeXlsx(rows), { maxMemoryMb: 300 })).texts).toEqual(["Lipom", has("Row 1048576")]);
});

test.each([
  ["--max-unpacked-mb", withDirectoryField(makeXlsx(" ".repeat(2 ** 21)), 24, 10)],
  ["is damaged or cut off", withDirectoryField(makeXlsx(HEADER_ROW), 16, 1)],
  ["is another kind", makeDocx("")],
])("a workbook is refused with %j", async (message, bytes) => {
  expect((await readXlsx(bytes, { maxUnpackedMb: 1 })).texts).toEqual([has(message)]);
});

test("tumordoku's own results are not read as letters", async () => {
  const skipped = { rows: [], notes: [has("results of tumordoku")] };
  expect(await readXlsx(workbook([HEADER], [["Text"], ["Seminom"]]))).toMatchObject(skipped);
  write("letters/a.txt", "Seminom");
  const run = () => cliIn(folder)("extract", "letters", "--method", "rules", "--json", "--out", "letters/out.csv");
  await run();
  const { code, stdout, stderr } = await run();
  expect([code, parseLines(stdout).length, stderr]).toEqual([0, 1, skipped.notes[0]]);
});

test("a header that has run into the first row is reported, and one that only names a tumor is not", async () => {
  const { texts } = await read("ID;Text;Notiz1;Seminom links, ED 2016\n2;Diabetes\n");
  expect(texts).toEqual([has("holds a row of data too"), "Diabetes"]);
  expect((await read("ID;Text;Karzinom ja oder nein\n2;Diabetes;nein\n")).texts).toEqual(["Diabetes"]);
});

test("a row whose text has slipped into the patient column fails alone, and gives no patient", async () => {
  const { rows } = await read("ID;PatID;Text\n1;4711;Lipom am Arm\n2;Seminom links;ED 2016\n");
  expect(rows).toEqual([
    ["1", "4711", "Lipom am Arm"],
    ["3", null, has("has text in a column of numbers")],
  ]);
});

test("two JSON lines that have run into one fail, and a key inside a text or an object is no repetition", async () => {
  const lines = ['{"text": "Seminom", "text": "Gicht"}', '{"text": "\\"text\\": {", "more": {"text": "Gicht"}}'];
  expect((await read(lines.join("\n"), {}, "t.jsonl")).texts).toEqual([has("has the same key twice"), '"text": {']);
});

test("a row whose text has slipped under no header fails alone", async () => {
  const { texts } = await read("ID;Text;\n1;Lipom am Arm;\n2;17;Seminom links\n");
  expect(texts).toEqual(["Lipom am Arm", has("without a header")]);
});

test("a row of a workbook that repeats the header's number is read", async () => {
  const row = (text) => `<row r="1"><c t="inlineStr"><is><t>${text}</t></is></c></row>`;
  expect((await readXlsx(makeXlsx(row("Text") + row("Seminom links")))).texts).toEqual(["Seminom links"]);
});
