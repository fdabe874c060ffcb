import { existsSync } from "node:fs";
import { basename } from "node:path";
import { systemUser } from "../cases/system-user.js";
import { TumordokuError, UsageError } from "../errors.js";
import { sha256 } from "../files/hash.js";
import { type FileData, writeWholeFile } from "../files/whole-file.js";
import { discardDraft, markSent, saveDraft } from "../store/deliveries.js";
import { saveTrialFile } from "../store/exported.js";
import { DEFAULT_DB, openStore, type StoreOptions, withStore } from "../store/open.js";
import { summariseRun } from "../store/runs.js";
import { isPartialDate } from "../text/partial-date.js";
import { composeExport, keepTrial, toBytes } from "./compose.js";
import { type GivenTables, NO_STATEMENTS, readTables, statementsOf } from "./obds/statements.js";
import { checkOutput, formatOf } from "./output.js";
import { isBefore } from "./period.js";
import { type ExportReport, type ExportRequest, GROUPINGS, PERIOD_DATES } from "./request.js";
import type { Selection } from "./selection.js";
import { isPlainFormat } from "./write-results.js";

export interface ExportOptions extends StoreOptions, Partial<ExportRequest> {
  /** For `obds`: the paths of two tables. Default: what has been imported. */
  sender?: string;
  patients?: string;
  /** Who makes the delivery. Default: the system's user name. */
  reviewer?: string;
}

export interface ExportOutcome extends ExportReport {
  /** False where an oBDS file or annotations would be empty. A file that is there already then stays as it is. */
  hasFile: boolean;
  /** Its number. Null for a trial, and where nothing has changed. */
  delivery: number | null;
}

/** An export that has been checked, and whose user files have been read. */
export interface ExportPlan extends Pick<ExportOptions, "db" | "reviewer"> {
  path: string;
  request: ExportRequest;
  tables: GivenTables;
}

/**
 * Writes the stored results, with what people have decided. The format is the extension's unless it is named. With
 * `changed` the file is a delivery; otherwise it is a trial, which uses nothing up.
 */
export async function exportResults(path: string, options: ExportOptions = {}): Promise<ExportOutcome> {
  return writeExport(await planExport(path, options));
}

export async function planExport(path: string, options: ExportOptions, inputs: string[] = []): Promise<ExportPlan> {
  const { db = DEFAULT_DB, sender, patients, by, run, dateOf, changed, documented, reviewer } = options;
  const [from, to] = [toDate("--from", options.from), toDate("--to", options.to)];
  const request = { format: formatOf(path, options.format), by, run, from, to, dateOf, changed, documented };
  checkRequest(request);
  if (request.format !== "obds" && (sender || patients))
    throw new UsageError("Only oBDS takes --sender and --patients.");
  await checkOutput(path, request.format, [...inputs, sender ?? [], patients ?? []].flat(), db);
  const tables = await readTables(options);
  if (request.format === "obds" && !(sender && patients)) {
    if (!existsSync(db)) throw new UsageError(NO_STATEMENTS);
    withStore({ db }, (store) => statementsOf(store, tables));
  }
  return { path, db, reviewer, request, tables };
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

function checkRequest({ format, by, run, from, to, dateOf, changed, documented }: ExportRequest): void {
  if (documented && (format !== "obds" || changed || run !== undefined || from || to)) {
    throw new UsageError("--documented writes all imported messages as oBDS. It takes no --changed, --run or period.");
  }
  if (from && to && isBefore(to, from)) throw new UsageError("--to lies before --from. Swap them.");
  if (by && !(GROUPINGS.includes(by) && isPlainFormat(format))) {
    throw new UsageError("--by takes letter or patient, and goes with csv, xlsx and jsonl only.");
  }
  if (dateOf && !(PERIOD_DATES.includes(dateOf) && (from || to))) {
    throw new UsageError(`--date-of takes ${PERIOD_DATES.join(", ")}, and needs --from or --to.`);
  }
}

/** `documents` limits it to those of one `extract` call. */
export async function writeExport(plan: ExportPlan, documents?: number[]): Promise<ExportOutcome> {
  const { request, tables } = plan;
  const store = openStore(plan);
  try {
    // A delivery must be recorded, or the next one would repeat it.
    if (request.changed) store.requireDisk();
    if (request.run !== undefined && !documents) summariseRun(store, request.run);
    const [selection, data] = await composeExport(store, request, tables, documents);
    const delivery = data === null ? null : await writeData(selection, data, plan);
    keepTrial(selection);
    return { ...selection.report, hasFile: data !== null, delivery };
  } finally {
    store.close();
  }
}

/** Gives the number of the delivery, if it is one. That is stored before its file is written, and counts after. */
async function writeData(
  selection: Selection,
  data: FileData,
  { path, request, reviewer = systemUser() }: ExportPlan,
): Promise<number | null> {
  const { store, kind, entries, report } = selection;
  if (!request.changed && request.format !== "annotations") {
    await writeWholeFile(path, data);
    return null;
  }
  const bytes = toBytes(data);
  if (!request.changed || !selection.hasEntries) {
    await writeWholeFile(path, bytes);
    if (request.format === "annotations") saveTrialFile(store, sha256(bytes));
    return null;
  }
  const id = saveDraft(store, { kind, name: basename(path), written: report.written, bytes, entries }, reviewer);
  if (id === null) throw new TumordokuError("A letter was forgotten during the export. Run the same command again.");
  await writeWholeFile(path, bytes).catch((error: unknown) => {
    discardDraft(store, id);
    throw error;
  });
  markSent(store, id, reviewer);
  return id;
}
