import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { UsageError } from "../errors.js";
import { sha256OfFile } from "../files/hash.js";
import { checkWritable } from "../files/whole-file.js";
import { deliveryWithHash } from "../store/deliveries.js";
import { isTrialFile } from "../store/exported.js";
import { DEFAULT_DB, withStore } from "../store/open.js";
import type { Store } from "../store/store.js";
import { isOwnExport } from "./own-files.js";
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
function realPath(path: string): Promise<string> {
  const full = resolve(path);
  return realpath(full).catch(async () =>
    dirname(full) === full ? full : join(await realPath(dirname(full)), basename(full)),
  );
}

function amongInputs(path: string): UsageError {
  return new UsageError(`--out ${path} lies among the inputs, where it could replace letters. Name another place.`);
}

/** Finds out before a long run what would keep its results from being written. */
export async function checkOutput(
  path: string,
  format: ExportFormat,
  inputs: string[],
  db = DEFAULT_DB,
): Promise<void> {
  const [full, database, inputPaths] = [
    await realPath(path),
    await realPath(db),
    await Promise.all(inputs.map(realPath)),
  ];
  if (["", "-wal", "-shm", "-journal"].some((suffix) => full === database + suffix)) {
    throw new UsageError(`--out ${path} would replace the database. Name another file.`);
  }
  // Our own tables are recognised by their header. Any other output in an input folder could be read as letters.
  const isInFolder = inputPaths.some((input) => full.startsWith(input + sep));
  if (inputPaths.includes(full) || (isInFolder && format !== "csv" && format !== "xlsx")) throw amongInputs(path);
  await checkWritable(path);
  if (existsSync(path)) await checkReplaceable(path, db, isInFolder);
}

type Stored = { isSource?: boolean; delivery?: number | undefined; isTrial?: boolean };

/** Only a trial of tumordoku's own may be replaced. */
async function checkReplaceable(path: string, db: string, isAmongInputs: boolean): Promise<void> {
  const [hash, paths] = [await sha256OfFile(path).catch(() => ""), [resolve(path), await realPath(path)]];
  const lookUp = (store: Store): Stored => ({
    isSource: store.get("SELECT 1 FROM sources WHERE path IN (?, ?)", ...paths) !== undefined,
    delivery: deliveryWithHash(store, hash),
    isTrial: isTrialFile(store, hash),
  });
  const stored = existsSync(db) ? withStore({ db }, lookUp) : {};
  if (stored.isSource) throw amongInputs(path);
  if (stored.delivery !== undefined) {
    throw new UsageError(
      `--out ${path} would replace delivery ${stored.delivery}, which may not have been sent yet. Name another file, or move this one away.`,
    );
  }
  if (stored.isTrial || (await isOwnExport(path))) return;
  if (isAmongInputs) throw amongInputs(path);
  throw new UsageError(
    `--out ${path} would replace a file that is no export of tumordoku's. Name another file, or move this one away.`,
  );
}
