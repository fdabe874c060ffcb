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
export function realPath(path: string): Promise<string> {
  const full = resolve(path);
  return realpath(full).catch(async () =>
    dirname(full) === full ? full : join(await realPath(dirname(full)), basename(full)),
  );
}

export function amongInputs(path: string): UsageError {
  return new UsageError(`--out ${path} lies among the inputs, where it could replace letters. Name another place.`);
}

/** Finds out before a long run what would keep its results from being written. */
export async function checkOutput(path: string, format: ExportFormat, inputs: string[], db?: string): Promise<void> {
  const [full, inputPaths] = [await realPath(path), await Promise.all(inputs.map(realPath))];
  const database = db && (await realPath(db));
  if (database && ["", "-wal", "-shm", "-journal"].some((suffix) => full === database + suffix)) {
    throw new UsageError(`--out ${path} would replace the database. Name another file.`);
  }
  // Our own tables are recognised by their header. Any other output in an input folder could be read as letters.
  const mayBeLetters = async (): Promise<boolean> =>
    (format !== "csv" && format !== "xlsx") || (existsSync(path) && !(await holdsNoLetters(path).catch(() => false)));
  const isInFolder = inputPaths.some((input) => full.startsWith(input + sep));
  if (inputPaths.includes(full) || (isInFolder && (await mayBeLetters()))) throw amongInputs(path);
  await checkWritable(path);
}
