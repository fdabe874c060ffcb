import { UsageError } from "../errors.js";
import { evaluate } from "../evaluation/evaluate.js";
import { checkCurveFile, type LearningCurve, writeCurve } from "../evaluation/learning-curve.js";
import type { Scores } from "../evaluation/scores.js";
import { checkOutput } from "../export/output.js";
import { plainFormatOf, writeResults } from "../export/write-results.js";
import { SCORED, type ScoredKey } from "../fields/annotation.js";
import { FIELDS } from "../fields/declarations.js";
import { describeComorbidities } from "./comorbidity-scores.js";
import { describeEvents } from "./event-scores.js";
import type { ExtractFlags } from "./extract.js";
import { describeFields } from "./own-fields.js";
import { describePaths } from "./path-scores.js";
import { withProgress } from "./progress.js";
import { percent, SHARE_HEAD, shareRow, TOO_FEW } from "./shares.js";
import { formatTable } from "./table.js";
import { describeWrongDocuments } from "./wrong-documents.js";

export async function run(
  file: string,
  flags: ExtractFlags & { stream?: boolean; errors?: string; curve?: string },
  signal: AbortSignal,
): Promise<void> {
  if (flags.out) await checkOutput(flags.out, plainFormatOf(flags.out), [file], flags.db);
  if (flags.curve && !flags.stream) throw new UsageError("--curve plots what a stream learns. Add --stream.");
  if (flags.curve) await checkCurveFile(flags.curve);
  const { run, scores, events, paths, comorbidities, fields, results, wrongDocuments, curve } = await withProgress(
    "documents",
    (observers) => evaluate(file, { ...flags, ...observers, signal }),
  );
  for (const { error } of results) if (error) console.error(error);
  console.log(
    flags.json
      ? JSON.stringify({ run, ...scores, events, paths, comorbidities, fields, wrongDocuments, curve })
      : describe(run, scores),
  );
  if (comorbidities && !flags.json) console.log(`\n${describeComorbidities(comorbidities)}`);
  if (events && !flags.json) console.log(`\n${describeEvents(events)}`);
  if (paths && !flags.json) console.log(`\n${describePaths(paths)}`);
  if (fields && !flags.json) console.log(`\n${describeFields(fields)}`);
  if (curve && !flags.json) console.log(`\n${describeCurve(curve)}`);
  if (wrongDocuments.length > 0 && !flags.json)
    console.log(`\n${describeWrongDocuments(wrongDocuments, flags.errors)}`);
  if (curve && flags.curve) await writeCurve(flags.curve, curve);
  if (flags.out) await writeResults(flags.out, results);
  if (scores.failed > 0) process.exitCode = 1;
}

function describe(
  run: number,
  { fullyRight, steps, codes, byCode, patients, review, details, calibration }: Scores,
): string {
  const overall = [
    shareRow("Documents fully right", fullyRight),
    shareRow("Step 1: tumor or none", steps.diagnoses),
    shareRow("Step 2: all codes of a document", steps.codes),
    shareRow("Step 3: date, where the code was found", steps.dates),
    shareRow("Codes: precision", codes.precision),
    shareRow("Codes: recall", codes.recall),
    shareRow("Codes: F1", codes.f1).slice(0, -1).concat(""),
    shareRow("Flagged for review", review.flagged),
    shareRow("Fully right, of the rest", review.unflaggedRight),
    ["Unflagged with a missed malignant tumor", "", "", String(review.silentMisses)],
    ...SCORED.filter((name) => details[name].of > 0).map((name) => shareRow(titleOf(name), details[name])),
  ];
  const perCode = byCode.map(({ code, found, missed, wrong, precision, recall, f1 }) => [
    code,
    ...[found, missed, wrong].map(String),
    ...[precision, recall, f1].map(({ value }) => percent(value)),
  ]);
  return [
    formatTable([`Run ${run}`, ...SHARE_HEAD], overall),
    fullyRight.interval ? `Intervals: bootstrap over ${patients} patients, or documents that name none.` : TOO_FEW,
    describeCalibration(calibration),
    formatTable(["Code", "Found", "Missed", "Wrong", "Precision", "Recall", "F1"], perCode),
  ].join("\n\n");
}

const CURVE_ROWS = 10;

function describeCurve({ window, points }: LearningCurve): string {
  const step = Math.ceil(points.length / CURVE_ROWS);
  const rows = points
    .filter(({ documents }) => documents % step === 0 || documents === points.length)
    .map(({ documents, share, recent, withLearnt }) => [
      String(documents),
      percent(share),
      percent(recent),
      String(withLearnt),
    ]);
  return formatTable(["After documents", "Fully right", `Of the last ${window}`, "With a learnt wording"], rows);
}

function titleOf(key: ScoredKey): string {
  if (key === "icd10Full") return "Terminal code, where one is given";
  return `${key === "side" ? "Side" : FIELDS[key].label}, where stated`;
}

function describeCalibration(calibration: Scores["calibration"]): string {
  if (!calibration) return "Calibration: no tumor has a confidence. `rules` and `guided` give one.";
  const { bins, brier, expectedError } = calibration;
  const rows = bins.map(({ from, to, tumors, confidence, right }) => [
    `${from} to ${to}`,
    String(tumors),
    percent(confidence),
    percent(right),
  ]);
  const table = formatTable(["Confidence", "Tumors", "Mean", "Code and date right"], rows);
  return `${table}\nBrier score ${brier.toFixed(3)}, expected calibration error ${expectedError.toFixed(3)}.`;
}
