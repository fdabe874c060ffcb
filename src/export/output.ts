import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { holdsNoLetters } from "../documents/tables/table-documents.js";
import { UsageError } from "../errors.js";
import { checkWritable } from "../files/whole-file.js";
import { EXPORT_FORMATS, type ExportFormat } from "./request.js";

export const EXTENSIONS: Record<ExportFormat, string> = {
  csv: ".csv",
  xlsx: ".xlsx",
  jsonl: ".jsonl",
  obds: ".xml",
  fhir: ".json",
  annotations: ".jsonl",
};

/** The format that is named, or else the extension's. */
export function formatOf(path: string, named?: ExportFormat): ExportFormat {
  const extension = extname(path).toLowerCase();
  const implied = EXPORT_FORMATS.find((format) => EXTENSIONS[format] === extension);
  const format = named ?? implied;
  if (!format || !EXPORT_FORMATS.includes(format)) {
    throw new UsageError(
      `${path} has no known format. End its name with .csv, .xlsx, .jsonl, .xml (oBDS) or .json (FHIR), or use --format.`,
    );
  }
  if (implied && EXTENSIONS[format] !== extension) {
    throw new UsageError(`${path} would not open as ${format}. End its name with ${EXTENSIONS[format]}.`);
  }
  return format;
}

/** Without links, and in the case that the disk has, as far as the path exists. */
export function realPlace(path: string): Promise<string> {
  const place = resolve(path);
  return realpath(place).catch(async () =>
    dirname(place) === place ? place : join(await realPlace(dirname(place)), basename(place)),
  );
}

export function amongInputs(path: string): UsageError {
  return new UsageError(`--out ${path} lies among the inputs, where it could replace letters. Name another place.`);
}

/** Finds out before a long run what would keep its results from being written. */
export async function checkOutput(path: string, format: ExportFormat, inputs: string[], db?: string): Promise<void> {
  const [place, places] = [await realPlace(path), await Promise.all(inputs.map(realPlace))];
  const database = db && (await realPlace(db));
  if (database && ["", "-wal", "-shm", "-journal"].some((suffix) => place === database + suffix)) {
    throw new UsageError(`--out ${path} would replace the database. Name another file.`);
  }
  // Only a table of ours is known by its header. Anything else could be letters, to this run or to the next.
  const mayBeLetters = async (): Promise<boolean> =>
    (format !== "csv" && format !== "xlsx") || (existsSync(path) && !(await holdsNoLetters(path).catch(() => false)));
  const isInFolder = places.some((input) => place.startsWith(input + sep));
  if (places.includes(place) || (isInFolder && (await mayBeLetters()))) throw amongInputs(path);
  await checkWritable(path);
}
