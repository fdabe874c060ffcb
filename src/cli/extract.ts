import { extract } from "../batch/extract.js";
import type { ExtractOptions } from "../batch/options.js";
import { checkOutput, writeResults } from "../export/write-results.js";
import type { DocumentResult } from "../extraction/result.js";
import { formatCount } from "../units.js";
import { withProgress } from "./progress.js";
import { formatTable } from "./table.js";

export type ExtractFlags = ExtractOptions & { out?: string; json?: boolean };

export async function run(paths: string[], flags: ExtractFlags, signal: AbortSignal): Promise<number> {
  if (flags.out) await checkOutput(flags.out, paths);
  const results: DocumentResult[] = [];
  await withProgress("documents", async ({ print, ...observers }) => {
    for await (const result of extract(paths, { ...flags, ...observers, signal })) {
      results.push(result);
      if (flags.json) print(JSON.stringify(result));
      if (result.error) observers.onNote(result.error);
    }
  });
  if (!flags.json) {
    const head = ["Document", "Tumor", "ICD-10", "First diagnosis", "Review"];
    console.log(`${formatTable(head, results.flatMap(toRows))}\n`);
  }
  (flags.json ? console.error : console.log)(`${summarise(results)} Saved in ${flags.db}.`);
  if (flags.out) await writeResults(flags.out, results);
  return results.every(({ status }) => status === "done") ? 0 : 1;
}

const LONGEST_LABEL = 50;

function toRows({ id, status, warnings, needsReview, tumors }: DocumentResult): string[][] {
  const rows = tumors.map(({ label, icd10, icd10Full, firstDiagnosis, reasons }) => [
    id,
    label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label,
    icd10Full ?? icd10 ?? "?",
    firstDiagnosis ?? "-",
    reasons.join(", "),
  ]);
  const remark =
    status === "done" ? (rows.length > 0 ? "" : needsReview ? "none confirmed" : "no tumor") : `(${status})`;
  const review = needsReview ? warnings.join(", ") : "";
  return remark || review ? [...rows, [id, remark, "", "", review]] : rows;
}

function summarise(results: DocumentResult[]): string {
  const count = (test: (result: DocumentResult) => boolean): number => results.filter(test).length;
  return (
    `${formatCount(results.length, "document")}, ${formatCount(results.flatMap(({ tumors }) => tumors).length, "tumor")}; ` +
    `${count(({ needsReview }) => needsReview)} to review, of which ${count(({ status }) => status === "partial")} ` +
    `partial and ${count(({ status }) => status === "failed")} failed.`
  );
}
