import { type Comparison, isClear } from "../evaluation/comparison.js";
import { formatInterval } from "../evaluation/statistics.js";
import { type CompareOptions, compareRuns } from "../research/compare.js";
import { formatCount } from "../wording/units.js";
import { SHARE_HEAD, shareRow, TOO_FEW } from "./shares.js";
import { formatTable } from "./table.js";

export function run(a: string, b: string, flags: CompareOptions & { json?: boolean }): void {
  const comparison = compareRuns(a, b, flags);
  console.log(flags.json ? JSON.stringify(comparison) : describe(comparison));
}

function describe({ runs, measure, documents, unpaired, accuracy, disagreements }: Comparison): string {
  const left = unpaired > 0 ? ` Left out, as only one run has them: ${unpaired}.` : "";
  const rows = disagreements.map(({ id, a, b, expected, right }) => [
    id,
    a,
    b,
    expected ?? "",
    right?.toUpperCase() ?? "",
  ]);
  return [
    `A: ${runs[0]}\nB: ${runs[1]}\n${formatCount(documents, "document")} in both.${left}`,
    accuracy
      ? describeAccuracy(measure, accuracy)
      : "Without annotations for both, neither can be called right: use `evaluate`.",
    rows.length > 0
      ? formatTable(["Document", "A", "B", "Annotation", "Right"], rows)
      : "They agree on every document.",
  ].join("\n\n");
}

function describeAccuracy(measure: string, accuracy: NonNullable<Comparison["accuracy"]>): string {
  const { a, b, difference, onlyA, onlyB, p } = accuracy;
  const points = (value: number): string => `${value > 0 ? "+" : ""}${(100 * value).toFixed(1)}`;
  const { value, interval } = difference;
  const rows = [
    shareRow("A", a),
    shareRow("B", b),
    ["B - A, in points", points(value ?? 0), formatInterval(interval, points), ""],
  ];
  const verdict = isClear(accuracy) ? `${onlyB > onlyA ? "B" : "A"} is better.` : "The difference may be noise.";
  return [
    formatTable([measure, ...SHARE_HEAD], rows),
    `Only A is right on ${onlyA}, only B on ${onlyB}. McNemar's exact test: p = ${p.toPrecision(2)}.`,
    interval ? verdict : `Too little data to tell. ${TOO_FEW}`,
  ].join("\n");
}
