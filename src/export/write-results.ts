import { extname } from "node:path";
import { type Options, stringify } from "csv-stringify/sync";
import { UsageError } from "../errors.js";
import type { DocumentResult } from "../fields/result.js";
import { type FileData, writeWholeFile } from "../files/whole-file.js";
import { headerWith, type Tabulated, toRows } from "./columns.js";
import { fieldsIn, type Tabled } from "./own-fields.js";
import { toXlsx } from "./xlsx.js";

/** What Excel would take for a formula, a date, or a number that it rewrites (`00123`, `1E5`, 12 digits). */
const NOT_LEFT_ALONE = /^\s*[=+\-@]|^[\t\r]|^0\d+$|^\d{12,}$|^\d+[-./,:Ee][\d\-./,:]*$/;

const OPTIONS: Options = {
  delimiter: ";",
  record_delimiter: "\r\n",
  quoted_match: /[\r\n]/,
  cast: {
    number: (value) => String(value).replace(".", ","),
    string: (value) => (NOT_LEFT_ALONE.test(value) ? `'${value}` : value),
  },
};

/** For German Excel: a byte order mark, semicolons and a decimal comma. */
function* toCsv(results: Iterable<Tabulated>, own: Tabled[]): Generator<string> {
  yield stringify([headerWith(own)], { ...OPTIONS, bom: true });
  for (const result of results) yield stringify(toRows(result, own), OPTIONS);
}

export function* toJsonLines(values: Iterable<unknown>): Generator<string> {
  for (const value of values) yield `${JSON.stringify(value)}\n`;
}

/** The formats that need nothing but results. */
export const PLAIN_FORMATS = { csv: toCsv, xlsx: toXlsx, jsonl: toJsonLines } satisfies Record<
  string,
  (results: Iterable<Tabulated>, own: Tabled[]) => FileData | Promise<FileData>
>;
export type PlainFormat = keyof typeof PLAIN_FORMATS;

export function isPlainFormat(name: string): name is PlainFormat {
  return Object.hasOwn(PLAIN_FORMATS, name);
}

export function plainFormatOf(path: string): PlainFormat {
  const name = extname(path).slice(1).toLowerCase();
  if (isPlainFormat(name)) return name;
  throw new UsageError(`${path} has no known format. End its name with .csv, .xlsx or .jsonl.`);
}

/** Writes CSV for German Excel, XLSX or JSON Lines, by the file's extension. */
export async function writeResults(path: string, results: Iterable<DocumentResult>): Promise<void> {
  const all = [...results];
  await writeWholeFile(path, await PLAIN_FORMATS[plainFormatOf(path)](all, fieldsIn(all)));
}
