import { existsSync } from "node:fs";
import { extname, resolve, sep } from "node:path";
import { holdsNoLetters } from "../documents/tables/table-documents.js";
import { UsageError } from "../errors.js";
import type { DocumentResult } from "../extraction/result.js";
import { toCsv } from "./csv.js";
import { checkWritable, type FileData, writeWholeFile } from "./whole-file.js";

type Format = (results: Iterable<DocumentResult>) => FileData;

const FORMATS: Record<string, Format> = {
  ".csv": toCsv,
  ".jsonl": function* (results) {
    for (const result of results) yield `${JSON.stringify(result)}\n`;
  },
};

function formatOf(path: string): Format {
  const format = FORMATS[extname(path).toLowerCase()];
  if (!format)
    throw new UsageError(`${path} has no known format. End its name with ${Object.keys(FORMATS).join(" or ")}.`);
  return format;
}

/** Finds out before a long run what would keep its results from being written. */
export async function checkOutput(path: string, inputs: string[]): Promise<void> {
  formatOf(path);
  const place = resolve(path);
  const isInFolder = inputs.some((input) => place.startsWith(resolve(input) + sep));
  // JSON Lines in an input folder are letters, to this run or to the next. A table of ours is known by its header.
  const mayBeLetters = async (): Promise<boolean> =>
    /\.jsonl$/i.test(path) || (existsSync(path) && !(await holdsNoLetters(path).catch(() => false)));
  if (inputs.some((input) => resolve(input) === place) || (isInFolder && (await mayBeLetters()))) {
    throw new UsageError(`--out ${path} lies among the inputs, where it could replace letters. Name another place.`);
  }
  await checkWritable(path);
}

/** Writes CSV for German Excel, or JSON Lines, by the file's extension. */
export async function writeResults(path: string, results: Iterable<DocumentResult>): Promise<void> {
  await writeWholeFile(path, formatOf(path)(results));
}
