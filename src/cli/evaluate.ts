import { evaluate } from "../batch/evaluate.js";
import type { Share } from "../evaluation/scores.js";
import { checkOutput, writeResults } from "../export/write-results.js";
import type { ExtractFlags } from "./extract.js";
import { withProgress } from "./progress.js";
import { formatTable } from "./table.js";

export async function run(file: string, flags: ExtractFlags, signal: AbortSignal): Promise<number> {
  if (flags.out) await checkOutput(flags.out, [file]);
  const { run, scores, results } = await withProgress("documents", ({ onNote, onProgress }) =>
    evaluate(file, { ...flags, onNote, onProgress, signal }),
  );
  for (const { error } of results) if (error) console.error(error);
  const row = (name: string, { value, count, of }: Share): string[] => [
    name,
    value === null ? "-" : `${(100 * value).toFixed(1)}%`,
    `${count} of ${of}`,
  ];
  const rows = [
    row("Documents fully right", scores.fullyRight),
    row("Step 1: tumor or none", scores.steps.diagnoses),
    row("Step 2: all codes of a document", scores.steps.codes),
    row("Step 3: date, where the code was found", scores.steps.dates),
  ];
  console.log(flags.json ? JSON.stringify({ run, ...scores }) : formatTable([`Run ${run}`, "Share", "Count"], rows));
  if (flags.out) await writeResults(flags.out, results);
  return scores.failed > 0 ? 1 : 0;
}
