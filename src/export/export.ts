import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "../errors.js";
import { readBytes, type UserFile } from "../files/read-file.js";
import { type FileData, writeWholeFile } from "../files/whole-file.js";
import { saveExported } from "../store/exported.js";
import { DEFAULT_DB, openStore, type StoreOptions, withStore } from "../store/open.js";
import { summariseRun } from "../store/runs.js";
import { isPartialDate } from "../text/partial-date.js";
import { toBundle } from "./fhir.js";
import { toObds } from "./obds/document.js";
import { readMasterData } from "./obds/master-data.js";
import type { UserStatements } from "./obds/report.js";
import { readSender } from "./obds/sender.js";
import { amongInputs, checkOutput, formatOf, realPath } from "./output.js";
import { isBefore } from "./period.js";
import { fhirConditions, obdsReports } from "./reports.js";
import { type ExportReport, type ExportRequest, GROUPINGS, PERIOD_DATES } from "./request.js";
import { Selection } from "./selection.js";
import { annotations, byLetter, byPatient } from "./tables.js";
import { isPlainFormat, PLAIN_FORMATS, toJsonLines } from "./write-results.js";

export interface ExportOptions extends StoreOptions, Partial<ExportRequest> {
  /** For `obds`: the paths of two tables. */
  sender?: string;
  patients?: string;
}

export interface ExportOutcome extends ExportReport {
  /** False where an oBDS file or annotations would be empty. A file that is there already then stays as it is. */
  hasFile: boolean;
}

/** An export that has been checked, and whose user files have been read. */
export interface ExportPlan extends StoreOptions {
  path: string;
  request: ExportRequest;
  statements: UserStatements | undefined;
}

/** Writes the stored results, with what people have decided. The format is the extension's unless it is named. */
export async function exportResults(path: string, options: ExportOptions = {}): Promise<ExportOutcome> {
  return writeExport(await planExport(path, options));
}

export async function planExport(path: string, options: ExportOptions, inputs: string[] = []): Promise<ExportPlan> {
  const { db = DEFAULT_DB, sender, patients, by, run, dateOf, changed } = options;
  const [from, to] = [toDate("--from", options.from), toDate("--to", options.to)];
  const request = { format: formatOf(path, options.format), by, run, from, to, dateOf, changed };
  checkRequest(request);
  if (request.format === "obds" ? !sender || !patients : sender || patients) {
    throw new UsageError("oBDS needs both --sender FILE and --patients FILE, and no other format takes them.");
  }
  await checkOutput(path, request.format, [...inputs, sender ?? [], patients ?? []].flat(), db);
  if (existsSync(path) && existsSync(db)) {
    const [paths, sql] = [[resolve(path), await realPath(path)], "SELECT 1 FROM sources WHERE path IN (?, ?)"];
    if (withStore({ db }, (store) => store.get(sql, ...paths))) throw amongInputs(path);
  }
  const open = async (name: string): Promise<UserFile> => ({ name, bytes: await readBytes(name) });
  const statements = sender && patients ? await readStatements(await open(sender), await open(patients)) : undefined;
  return { path, db, request, statements };
}

/** Takes `31.12.2025` and `12.2025` too. */
function toDate(flag: string, given: string | undefined): string | undefined {
  const date = given
    ?.split(".")
    .reverse()
    .map((part) => part.padStart(2, "0"))
    .join("-");
  if (date === undefined || isPartialDate(date)) return date;
  throw new UsageError(`${flag} is no date. Write it as 2025, 2025-03, 2025-03-31 or 31.03.2025.`);
}

function checkRequest({ format, by, from, to, dateOf }: ExportRequest): void {
  if (from && to && isBefore(to, from)) throw new UsageError("--to lies before --from. Swap them.");
  if (by && !(GROUPINGS.includes(by) && isPlainFormat(format))) {
    throw new UsageError("--by takes letter or patient, and goes with csv, xlsx and jsonl only.");
  }
  if (dateOf && !(PERIOD_DATES.includes(dateOf) && (from || to))) {
    throw new UsageError(`--date-of takes ${PERIOD_DATES.join(", ")}, and needs --from or --to.`);
  }
}

export async function readStatements(sender: UserFile, patients: UserFile): Promise<UserStatements> {
  return { sender: await readSender(sender), masterData: await readMasterData(patients) };
}

/** `documents` limits it to those of one `extract` call. */
export async function writeExport(plan: ExportPlan, documents?: number[]): Promise<ExportOutcome> {
  const { path, request, statements } = plan;
  const store = openStore(plan);
  try {
    // What it has exported must be recorded, or the next --changed would send it again.
    if (request.changed) store.requireDisk();
    if (request.run !== undefined && !documents) summariseRun(store, request.run);
    const selection = new Selection(store, request, documents);
    const data = await composeExport(selection, statements);
    if (data !== null) await writeWholeFile(path, data);
    // A table from `extract` is a look at a batch, and must not hide its tumors from the next --changed.
    if (!documents || !isPlainFormat(request.format)) saveExported(store, selection.kind, selection.exported);
    return { ...selection.report, hasFile: data !== null };
  } finally {
    store.close();
  }
}

/** The selection's report is complete only once the data have been gone through. Null: there is no valid file. */
export async function composeExport(selection: Selection, statements?: UserStatements): Promise<FileData | null> {
  const { format, by } = selection.request;
  if (format === "fhir") return toBundle(fhirConditions(selection));
  if (format === "obds") {
    return statements ? toObds(obdsReports(selection, statements), statements.sender, selection.codes.year) : null;
  }
  if (format === "annotations") {
    const lines = toJsonLines(annotations(selection));
    const first = lines.next();
    return first.done ? null : flatten([[first.value], lines], (part) => part);
  }
  if (by !== "patient") return PLAIN_FORMATS[format](byLetter(selection));
  const patients = byPatient(selection);
  if (format !== "jsonl") return PLAIN_FORMATS[format](flatten(patients, (one) => [...one.tumors, ...one.letters]));
  return toJsonLines(
    flatten(patients, ({ patient, tumors, documents, letters }) => [
      {
        patient,
        tumors: tumors.map(({ tumors: [tumor] }, index) => ({ ...tumor, documents: documents[index] })),
        letters,
      },
    ]),
  );
}

function* flatten<Whole, Part>(wholes: Iterable<Whole>, partsOf: (whole: Whole) => Iterable<Part>): Generator<Part> {
  for (const whole of wholes) yield* partsOf(whole);
}
