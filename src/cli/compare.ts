import { type Comparison, isClear } from "../evaluation/comparison.js";
import { formatInterval } from "../evaluation/statistics.js";
import { type CompareOptions, compareRuns, expandRuns, rankRuns } from "../research/compare.js";
import { formatCount } from "../wording/units.js";
import { describeRanking } from "./ranking.js";
import { NO_ANNOTATIONS, points, SHARE_HEAD, shareRow, TOO_FEW } from "./shares.js";
import { formatTable } from "./table.js";

export function run(given: string[], flags: CompareOptions & { json?: boolean }): void {
  const runs = expandRuns(given, flags);
  const [a, b] = runs;
  if (a !== undefined && b !== undefined && runs.length === 2) {
    const comparison = compareRuns(a, b, flags);
    console.log(flags.json ? JSON.stringify(comparison) : describe(comparison));
  } else {
    const ranking = rankRuns(runs, flags);
    console.log(flags.json ? JSON.stringify(ranking) : describeRanking(ranking));
  }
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
    accuracy ? describeAccuracy(measure, accuracy) : NO_ANNOTATIONS,
    rows.length > 0
      ? formatTable(["Document", "A", "B", "Annotation", "Right"], rows)
      : "They agree on every document.",
  ].join("\n\n");
}

function describeAccuracy(measure: string, accuracy: NonNullable<Comparison["accuracy"]>): string {
  const { a, b, difference, onlyA, onlyB, p } = accuracy;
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
