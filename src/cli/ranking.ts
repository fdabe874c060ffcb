import type { Ranking } from "../evaluation/ranking.js";
import { formatInterval } from "../evaluation/statistics.js";
import { formatCount } from "../wording/units.js";
import { NO_ANNOTATIONS, points, SHARE_HEAD, shareRow, TOO_FEW } from "./shares.js";
import { formatTable } from "./table.js";

/** All pairs of ten runs. */
const MOST_PAIRS_SHOWN = 45;

export function describeRanking(ranking: Ranking): string {
  const { runs, documents, unpaired, pairs, disagreements } = ranking;
  const left = unpaired > 0 ? ` Left out, as only some runs have them: ${unpaired}.` : "";
  const names = runs.map(({ key, name }) => `${key}: ${name}`);
  const rows = disagreements.flatMap(({ id, expected, answers }) =>
    answers.map(({ answer, right, runs }, at) => [
      ...(at === 0 ? [id, expected ?? ""] : ["", ""]),
      answer,
      right === null ? "" : right ? "yes" : "no",
      runs.join(" "),
    ]),
  );
  return [
    [...names, `${formatCount(documents, "document")} in all ${runs.length}.${left}`].join("\n"),
    ...(pairs.length > 0 ? [describeRanks(ranking), describePairs(ranking)] : [NO_ANNOTATIONS]),
    rows.length > 0
      ? `They disagree on ${formatCount(disagreements.length, "document")}.\n` +
        formatTable(["Document", "Annotation", "Answer", "Right", "Runs"], rows)
      : "They agree on every document.",
  ].join("\n\n");
}

function describeRanks({ measure, runs, pairs, allRight, noneRight }: Ranking): string {
  const rows = runs.flatMap(({ key, rank, share }) => {
    const beaten = pairs.filter(({ a, clear }) => a === key && clear).map(({ b }) => b);
    return share ? [[String(rank), ...shareRow(key, share), beaten.join(" ") || "-"]] : [];
  });
  const table = formatTable(["Rank", "Run", ...SHARE_HEAD, "Clearly better than"], rows);
  return `${measure}\n${table}\nAll are right on ${allRight}, and none on ${noneRight}.`;
}

function describePairs({ runs, pairs }: Ranking): string {
  const shown = pairs.length > MOST_PAIRS_SHOWN ? pairs.filter(({ a }) => a === runs[0]?.key) : pairs;
  const rows = shown.map(({ a, b, lead, onlyA, onlyB, correctedP, clear }) => [
    `${a} - ${b}`,
    points(lead.value ?? 0),
    formatInterval(lead.interval, points),
    `${onlyA} to ${onlyB}`,
    correctedP.toPrecision(2),
    !lead.interval ? "" : clear ? `${a} is better` : "may be noise",
  ]);
  return [
    formatTable(["Pair", "Points", "Interval", "Right alone", "p", ""], rows),
    pairs[0]?.lead.interval
      ? `Corrected for ${formatCount(pairs.length, "pair")}: the intervals hold together at 95% (Bonferroni), and p is McNemar's after Holm.`
      : `Too little data to tell. ${TOO_FEW}`,
    ...(shown.length < pairs.length ? ["Only the best run's pairs are listed. --json has all."] : []),
  ].join("\n");
}
