import { setFlagsFromString } from "node:v8";
import { UsageError } from "../errors.js";
import { type ExportOptions, planExport, writeExport } from "../export/export.js";
import type { DocumentResult } from "../fields/result.js";
import { V8_FLAGS } from "../files/v8-flags.js";
import type { BatchOptions, WatchOptions } from "../run/options.js";
import { extractFiles } from "../run/run-batch.js";
import { watchFiles } from "../run/watch.js";
import { formatCount } from "../wording/units.js";
import { describeExport, needsAttention } from "./export.js";
import { fieldRows } from "./own-fields.js";
import { withProgress } from "./progress.js";
import { formatTable } from "./table.js";

export type ExtractFlags = BatchOptions & { out?: string; json?: boolean };
type FormatFlags = Pick<ExportOptions, "format" | "by" | "sender" | "patients">;
type WatchFlags = WatchOptions & { watch?: boolean };

/** A long table is printed in pieces, so that no result has to be kept. */
const ROWS_AT_ONCE = 500;
const HEAD = ["Document", "Tumor", "ICD-10", "First diagnosis", "Review"];

export async function run(
  paths: string[],
  flags: ExtractFlags & FormatFlags & WatchFlags,
  signal: AbortSignal,
): Promise<void> {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  const { out, db, format, by, sender, patients } = flags;
  if (!out && (format || by || sender || patients)) {
    throw new UsageError("--format, --by, --sender and --patients describe a file. Name it with --out.");
  }
  if (flags.watch) return watch(paths, flags, signal);
  const plan = out ? await planExport(out, { db, format, by, sender, patients }, paths) : undefined;
  let runId = 0;
  const ids: number[] = [];
  const counts = { tumors: 0, review: 0, done: 0, partial: 0, failed: 0 };
  const rows: string[][] = [];
  const table = (): string => `${formatTable(HEAD, rows.splice(0))}\n`;
  await withProgress("documents", async (observers, print) => {
    for await (const { run, documentId, result } of extractFiles(paths, { ...flags, ...observers, signal })) {
      runId = run;
      ids.push(documentId);
      counts[result.status]++;
      counts.tumors += result.tumors.length;
      counts.review += Number(result.needsReview);
      if (flags.json) print(JSON.stringify(result));
      else if (rows.push(...toRows(result)) >= ROWS_AT_ONCE) print(table());
      if (result.error) observers.onNote(result.error);
    }
  });
  if (rows.length > 0) console.log(table());
  (flags.json ? console.error : console.log)(
    `${formatCount(ids.length, "document")}, ${formatCount(counts.tumors, "tumor")}; ${counts.review} to review, ` +
      `of which ${counts.partial} partial and ${counts.failed} failed. Saved in ${flags.db}.`,
  );
  if (counts.failed > 0) console.error("`tumordoku runs --failed` lists the failures. The next run tries them again.");
  const exported = plan && (await writeExport({ ...plan, request: { ...plan.request, run: runId } }, ids));
  if (plan && exported) console.error(describeExport(plan.path, exported));
  if (counts.done < ids.length || (exported && needsAttention(exported))) process.exitCode = 1;
}

async function watch(paths: string[], flags: ExtractFlags & WatchFlags, signal: AbortSignal): Promise<void> {
  if (flags.out) throw new UsageError("--watch never ends, so it writes no --out. Run `tumordoku export` beside it.");
  const rows: string[][] = [];
  const printRows = (): void => {
    if (rows.length > 0) console.log(`${formatTable(HEAD, rows.splice(0))}\n`);
  };
  try {
    for await (const next of watchFiles(paths, { ...flags, signal, onNote: console.error })) {
      if (next === "idle") printRows();
      else if (flags.json) console.log(JSON.stringify(next.result));
      else if (rows.push(...toRows(next.result)) >= ROWS_AT_ONCE) printRows();
      if (next !== "idle" && next.result.error) console.error(next.result.error);
    }
  } finally {
    printRows();
  }
}

const LONGEST_LABEL = 50;
const shortened = (label: string): string =>
  label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;

function toRows(result: DocumentResult): string[][] {
  const { id, status, warnings, needsReview, tumors, comorbidities = [] } = result;
  const rows = tumors.map(({ label, icd10, icd10Full, firstDiagnosis, reasons }) => [
    id,
    shortened(label),
    icd10Full ?? icd10 ?? "?",
    firstDiagnosis ?? "-",
    reasons.join(", "),
  ]);
  const remark =
    status === "done" ? (rows.length > 0 ? "" : needsReview ? "none confirmed" : "no tumor") : `(${status})`;
  const review = needsReview ? warnings.join(", ") : "";
  const others = comorbidities.map(({ evidence, icd10, icd10Full, reasons }) => [
    id,
    shortened(`also: ${evidence.text}`),
    icd10Full ?? icd10,
    "",
    reasons.join(", "),
  ]);
  return [...rows, ...(remark || review ? [[id, remark, "", "", review]] : []), ...fieldRows(result), ...others];
}
