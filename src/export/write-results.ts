import { extname, resolve } from "node:path";
import { UsageError } from "../errors.js";
import type { DocumentResult } from "../extraction/result.js";
import { toCsv } from "./csv.js";
import { checkWritable, writeWholeFile } from "./whole-file.js";

type Format = (results: DocumentResult[]) => string;

const FORMATS: Record<string, Format> = {
  ".csv": toCsv,
  ".jsonl": (results) => results.map((result) => `${JSON.stringify(result)}\n`).join(""),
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
  if (inputs.some((input) => resolve(input) === resolve(path))) {
    throw new UsageError(`--out would overwrite the input ${path}. Name another file.`);
  }
  await checkWritable(path);
}

/** Writes CSV for German Excel, or JSON Lines, by the file's extension. */
export async function writeResults(path: string, results: DocumentResult[]): Promise<void> {
  await writeWholeFile(path, formatOf(path)(results));
}
