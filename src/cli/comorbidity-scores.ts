import type { ComorbidityScores } from "../evaluation/comorbidity-scores.js";
import { formatInterval } from "../evaluation/statistics.js";
import { formatCount } from "../wording/units.js";
import { percent } from "./shares.js";
import { formatTable } from "./table.js";

export function describeComorbidities(scores: ComorbidityScores): string {
  const { documents, rightlyEmpty, flagged, unflaggedPrecision: sure } = scores;
  const levels = { "Full codes": scores.full, "Four characters": scores.four, "Three characters": scores.three };
  const rows = Object.entries(levels).map(([name, { precision, recall, f1, zeroF1, meanSize, meanLabelSize }]) => [
    name,
    ...[precision, recall, f1].map(({ value }) => percent(value)),
    formatInterval(f1.interval, percent),
    ...[String(zeroF1), meanSize.toFixed(1), meanLabelSize.toFixed(1)],
  ]);
  const head = ["Comorbidities", "Precision", "Recall", "F1", "95% interval", "With F1 = 0", "Codes", "Labelled"];
  const empty = rightlyEmpty > 0 ? ` In ${rightlyEmpty}, label and result are both empty, which counts as 0.` : "";
  return [
    formatTable(head, rows),
    `Means over ${formatCount(documents, "document")}.${empty}`,
    `At three characters, ${flagged.count} of ${flagged.of} are flagged; of the others, ${sure.count} of ${sure.of} are right.`,
  ].join("\n");
}
