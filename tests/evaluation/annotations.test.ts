import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { readAnnotations } from "../../src/evaluation/annotations.js";
import { TumordokuError } from "../../src/index.js";
import { ROOT, scratch } from "../support/scratch.js";

const { path, write, writeLines } = scratch();
const label = [
  { diagnosis: "C15", date: "2019-03" },
  { diagnosis: "D17", date: "0" },
];
const ROWS = [
  { id: "7", text: 'Ösophagus-Ca;\n"ED" 3/19', label },
  { id: "8", text: "Hypertonie", label: [] },
];
const cells = (format = JSON.stringify) => ROWS.map((row) => [row.id, row.text, format(row.label)]);
const HEAD = ["id", "text", "label"];
const read = async (file) => (await readAnnotations(file)).map(({ source, ...rest }) => ({ id: source.id, ...rest }));
const asNumpy = (list) => JSON.stringify(list).replaceAll('"', "'").replace("},{", "}\n {");

test.each([
  ["a JSON array", () => write("a.json", JSON.stringify(ROWS, null, 2))],
  ["CSV", () => write("a.csv", stringify([HEAD, ...cells()]))],
  ["CSV from pandas", () => write("b.csv", stringify([["", ...HEAD], ...cells(asNumpy).map((row) => ["0", ...row])]))],
  [
    "CSV from German Excel, under a title",
    () =>
      write(
        "c.CSV",
        Buffer.from(
          stringify([["Export, 2024"], [], ["ID", "Text ", "LABEL"], [], ...cells()], { delimiter: ";" }).replaceAll(
            "\n",
            "\r\n",
          ),
          "latin1",
        ),
      ),
  ],
  ["Parquet", () => `${ROOT}tests/evaluation/list-of-labels.parquet`],
  ["Parquet with a dictionary of lists", () => `${ROOT}tests/evaluation/label-of-lists.parquet`],
  [
    "XLSX",
    () =>
      writeXlsxFile([["Titel"], HEAD, ...cells()])
        .toFile(path("a.xlsx"))
        .then(() => path("a.xlsx")),
  ],
])("%s gives what JSON Lines gives", async (_name, make) => {
  expect(await read(await make())).toEqual(await read(writeLines(ROWS)));
});

test.each([
  ["a.csv", "text,label\nA,[]\nB,\n", "row 3: label must be a list"],
  ["a.csv", "text,code\nA,C61\n", "no header with the columns text, label"],
  ["a.csv", 'text,label\n"A,[]\n', "never closed"],
  ["a.csv", "text,label\nA, B,[]\n", "more cells than the header"],
  ["a.parquet", "text", "damaged, or no parquet file"],
  ["a.xlsx", "text", "damaged, or no xlsx file"],
  ["a.txt", "text", "no format for annotations"],
])("%s with %j is refused", async (name, text, cause) => {
  await expect(read(write(name, text))).rejects.toThrow(cause);
});

test("any text survives CSV, with any separator", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'aä,;\t|"\n ') }).map((tail) => `x${tail}`);
  const property = fc.asyncProperty(text, fc.constantFrom(",", ";", "\t"), async (given, delimiter) => {
    const [row] = await read(
      write(
        "p.csv",
        stringify(
          [
            ["text", "label"],
            [given, "[]"],
          ],
          { delimiter },
        ),
      ),
    );
    expect(row.text).toBe(given);
  });
  await fc.assert(property, { seed: 1 });
});

test("any JSON is either annotations or refused", async () => {
  const row = fc.record({
    text: fc.jsonValue(),
    label: fc.oneof(fc.jsonValue(), fc.record({ diagnosis: fc.jsonValue() })),
  });
  const property = fc.asyncProperty(fc.oneof(row, fc.jsonValue()), (value) =>
    read(writeLines([value])).then(Array.isArray, (error) => error instanceof TumordokuError),
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
