import { existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { evaluate, extract, readResults, reportStudy, runStudy, writeResults } from "../../src/index.js";
import { PromptTooLongError } from "../../src/model/language-model.js";
import { causeInGerman } from "../../src/wording/failures.js";
import { cliIn } from "../support/cli.js";
import { parseLines, readLines, scratch } from "../support/scratch.js";
import { collect, paperModel } from "../support/scripted-model.js";
import { BREAST, OBDS_FILES, PROSTATE, reviewed, rowsOf } from "./reviewed.js";

const place = scratch();
const { path, write, newDb, folder } = place;
const LETTERS = [
  { id: "a", patient: "00123", text: PROSTATE },
  { id: "b", patient: "4711", text: BREAST },
  { id: "c", patient: "00123", text: "Diagnosen:\nProstatakarzinom, ED 2019" },
  { id: "d", patient: "4712", text: "Diagnosen:\nArterielle Hypertonie" },
  { id: "e", patient: "4711", text: " " },
  { id: "f", patient: "9", text: "Diagnosen:\nSeminom links" },
];

test("each row says whether a person or the machine speaks, and a rejected tumor has no row", async () => {
  const desk = await reviewed(place, LETTERS);
  desk.correct("a", { firstDiagnosis: "2019-04" });
  desk.reject("b");
  desk.close("d");
  expect(rowsOf(await desk.write("a.csv"))).toMatchObject([
    { Erstdiagnose: "'2019-04", Entscheidung: "korrigiert", "Entschieden von": "Frau Prüfer", Abgleich: "neu" },
    { Tumor: "kein gesicherter Tumor", "ICD-10": "", Verworfen: expect.stringContaining("Mammakarzinom") },
    { "ICD-10": "C61", Entscheidung: "ungeprüft", "Entschieden am": "", Lauf: "1" },
    { Tumor: "kein Tumor (geprüft)", Entscheidung: "geprüft" },
    { Tumor: "nicht ermittelt", Prüfen: "ja", Hinweise: expect.stringContaining("Bitte") },
    { "ICD-10": "C62" },
  ]);
});

test("JSON Lines keep every field of the machine's results", async () => {
  const desk = await reviewed(place, LETTERS);
  const [lines, results] = [parseLines((await desk.write("a.jsonl")).text), readResults(1, desk)];
  expect(lines).toMatchObject(results);
  expect(Object.keys(lines[0]).slice(0, 11)).toEqual(Object.keys(results[0]));
  expect(lines[0].tumors[0].tumorId).toBe(lines[2].tumors[0].tumorId);
});

test("by patient, a tumor has one row for all its letters, and an unread letter still shows", async () => {
  const desk = await reviewed(place, LETTERS);
  expect(rowsOf(await desk.write("p.csv", { by: "patient" }))).toMatchObject([
    { Dokument: "a, c", Erstdiagnose: "'2019-03" },
    { Dokument: "b", "ICD-10": "C50" },
    { Dokument: "e", Tumor: "nicht ermittelt" },
    { Dokument: "d", Tumor: "kein Tumor gefunden" },
    { Dokument: "f" },
  ]);
  const [, second] = parseLines((await desk.write("p.jsonl", { by: "patient" })).text);
  expect(second).toMatchObject({ patient: "4711", tumors: [{ icd10: "C50" }], letters: [{ status: "failed" }] });
});

test("a period goes by the chosen date, and lists what has none", async () => {
  const desk = await reviewed(place, LETTERS);
  desk.close("b");
  const diagnosed = await desk.write("a.csv", { from: "1.3.2019", to: "2020" });
  expect(rowsOf(diagnosed).map((row) => row.Dokument)).toEqual(["a", "c"]);
  expect(diagnosed.leftOut).toMatchObject({ outsidePeriod: 2, withoutDate: 2 });
  expect(diagnosed.lacking).toMatchObject([{ documents: ["e"] }, { documents: ["f"], code: "C62.9" }]);
  expect(rowsOf(await desk.write("a.csv", { from: "2020", dateOf: "decided" }))).toMatchObject([{ Dokument: "b" }]);
  expect((await desk.write("a.csv", { from: "2020", dateOf: "read" })).written).toBe(6);
});

test.each(["letter", "patient"])("by %s, only a real change is exported again, a rejection too", async (by) => {
  const desk = await reviewed(place, LETTERS.slice(0, 4));
  const changes = async () => rowsOf(await desk.write("a.csv", { changed: true, by }));
  await desk.write("other.xlsx", { by });
  await expect(desk.write("other.xlsx/a.csv", { by })).rejects.toThrow("cannot be written");
  expect((await changes()).length).toBeGreaterThan(2);
  await collect(extract(desk.input, { method: "rules", db: desk.db, fresh: true }));
  expect(await changes()).toEqual([]);
  desk.reject("b");
  expect(await changes()).toMatchObject([{ Dokument: "b", "ICD-10": "", Verworfen: expect.stringContaining("Mamma") }]);
  expect(await changes()).toEqual([]);
});

test("a chosen run speaks where no person has, and an experiment only when it is chosen", async () => {
  const desk = await reviewed(place, LETTERS.slice(0, 2));
  desk.close("b");
  await collect(extract(desk.input, { method: "paper", model: paperModel({ diagnoses: "[]" }), db: desk.db }));
  const codes = async (run) => rowsOf(await desk.write("a.csv", { run })).map((row) => row["ICD-10"]);
  expect([await codes(2), await codes(undefined)]).toEqual([
    ["", "C50"],
    ["C61", "C50"],
  ]);
  await expect(codes(7)).rejects.toThrow("no run 7");
});

test("in XLSX text stays text, whatever it holds", async () => {
  const desk = await reviewed(place, [{ id: "=1+1", patient: "00123", text: PROSTATE }]);
  const [result] = readResults(1, desk);
  result.tumors[0].label = `a\u0000b\uFFFF<&${"😀".repeat(20_000)}`;
  await writeResults(path("a.xlsx"), [result]);
  const [header, row] = await readSheet(path("a.xlsx"));
  const cells = Object.fromEntries(header.map((name, column) => [name, row[column]]));
  expect(cells).toMatchObject({ Dokument: "=1+1", Patient: "00123", Erstdiagnose: "2019-03", Jahr: 2019 });
  expect(cells.Tumor).toMatch(/^a b\?<&😀+…$/u);
  expect(cells.Tumor.length).toBeLessThanOrEqual(32_767);
  const { file } = await desk.write("b.xlsx");
  const sheet = strFromU8(unzipSync(readFileSync(file))["xl/worksheets/sheet1.xml"]);
  expect(sheet).toContain('state="frozen"');
  expect(sheet).not.toContain("<f>");
  expect(statSync(file).mode & 0o077).toBe(0);
});

test("evaluate and the study run on the closed letters", async () => {
  const desk = await reviewed(place, LETTERS);
  expect(await desk.write("none.jsonl", { format: "annotations" })).toMatchObject({ hasFile: false });
  desk.correct("b", { firstDiagnosis: "2020" });
  for (const name of "abde") desk.close(name);
  const { file, lacking, leftOut } = await desk.write("gold.jsonl", { format: "annotations" });
  expect([lacking.map(({ documents }) => documents), leftOut.unconfirmed]).toEqual([[["e"]], 2]);
  expect(readLines(file)[0]).toMatchObject({
    text: PROSTATE,
    label: [{ diagnosis: "C61", date: "2019-03", quote: "Prostatakarzinom", gleason: "3+4=7" }],
  });
  const db = newDb();
  expect((await evaluate(file, { method: "rules", db })).scores.fullyRight.value).toBeCloseTo(2 / 3);
  const models = [paperModel({ diagnoses: "[]" })];
  await runStudy({ annotations: file, models, variants: ["1:0", "2:0-uro", "3:0"], db });
  expect(JSON.stringify(await reportStudy({ db }))).toContain('"snippets":3');
});

test("an export never replaces the database or an input", async () => {
  const desk = await reviewed(place, LETTERS);
  symlinkSync(folder, path("link"), "junction");
  const inLink = (file) => file.replace(folder, "link");
  await expect(desk.write(inLink(desk.db), { format: "csv" })).rejects.toThrow("replace the database");
  await expect(desk.write(inLink(desk.input))).rejects.toThrow("among the inputs");
  await expect(desk.write("a.xlsx", { format: "csv" })).rejects.toThrow("would not open");
});

test("extract --out holds that call's documents with their decisions, and is checked before the run", async () => {
  const desk = await reviewed(place, LETTERS.slice(0, 2));
  desk.close("a");
  write("more/g.txt", BREAST);
  const cli = (...args) => cliIn(folder)("extract", "--method", "rules", ...args);
  await cli("more", "--db", desk.db, "--out", "more.jsonl");
  expect(readLines(path("more.jsonl"))).toMatchObject([{ id: "g" }]);
  const files = ["--sender", OBDS_FILES.sender, "--patients", OBDS_FILES.patients];
  expect(await cli(desk.input, "--db", desk.db, "--out", "call.xml", ...files)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Wrote 1 record"),
  });
  expect((await cli("more", "--db", "never.sqlite", "--out", "call.xml")).code).toBe(2);
  expect(existsSync(path("never.sqlite"))).toBe(false);
});

test("staff read in German why a file failed", async () => {
  const files = {
    "a.txt": "",
    "b.pdf": "Text",
    "c.wpd": "x",
    "d.rar": "x",
    "e.docx": "PK\u0003\u0004",
    "f.jsonl": "{",
  };
  for (const [name, data] of Object.entries({ ...files, "g.csv": "Text\n", "h.txt": "x".repeat(2000) })) {
    write(`bad/${name}`, data);
  }
  const results = await collect(extract(path("bad"), { method: "rules", db: newDb(), maxCharacters: 1000 }));
  const causes = results.map(({ error }) => causeInGerman(error));
  expect(causes.filter((cause) => cause.includes("Bitte"))).toHaveLength(8);
  expect(causes[2]).toContain("als .docx oder .pdf");
  expect(causes[7]).toContain("mehr als 1.000 Zeichen");
});

test.for([
  ["Line 1 of a.jsonl has the same key twice. Write one JSON object on each line", "Schlüssel doppelt"],
  ["Row 2 of a.csv has text in a column of numbers or without a header.", "Spalte für Zahlen"],
  [new PromptTooLongError(9000, 8192).message, "Kontext des Modells"],
  ["The server gave no usable reply (500) to a question.", "keine brauchbare Antwort"],
  ["a.pdf is larger than 0.5 MB.", "größer als 0,5 MB"],
  ["A cause that only an earlier release knew.", "unerwarteter Fehler"],
])("staff read no English for %j", ([error, german]) => {
  expect(causeInGerman(error)).toContain(german);
});
