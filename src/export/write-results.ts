import { extname } from "node:path";
import { UsageError } from "../errors.js";
import type { DocumentResult } from "../fields/result.js";
import { type FileData, writeWholeFile } from "../files/whole-file.js";
import type { Tabulated } from "./columns.js";
import { toCsv } from "./csv.js";
import { toXlsx } from "./xlsx.js";

export function* toJsonLines(values: Iterable<unknown>): Generator<string> {
  for (const value of values) yield `${JSON.stringify(value)}\n`;
}

/** The formats that need nothing but results. */
export const PLAIN_FORMATS = { csv: toCsv, xlsx: toXlsx, jsonl: toJsonLines } satisfies Record<
  string,
  (results: Iterable<Tabulated>) => FileData | Promise<FileData>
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
  await writeWholeFile(path, await PLAIN_FORMATS[plainFormatOf(path)](results));
}
