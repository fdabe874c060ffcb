import { type HistoryOptions, scoreHistory } from "../evaluation/ask/score-history.js";
import { type QuestionScores, scoreQuestions } from "../evaluation/ask/score-questions.js";
import type { TrialOptions } from "../evaluation/ask/trial.js";
import type { Cost } from "../evaluation/bench.js";
import { formatInterval, type Share } from "../evaluation/statistics.js";
import { formatCount } from "../wording/units.js";
import { withProgress } from "./progress.js";
import { percent, SHARE_HEAD, shareRow } from "./shares.js";
import { formatTable } from "./table.js";

const NAMES: Record<keyof QuestionScores["scores"], string> = {
  rightQuote: "Answerable: a right quote",
  rightFirstQuote: "Answerable: the first quote is right",
  rightOrRelated: "Answerable: a right quote or related passage",
  wronglyNotDocumented: "Answerable: wrongly not documented",
  wronglyConflict: "Answerable: wrongly a conflict",
  notDocumented: "Unanswerable: not documented",
  unclear: "Unanswerable: unclear",
  bothQuotes: "Conflicts: both quotes",
  calledConflict: "Conflicts: both quotes, and called so",
  quotesInText: "Quotes that stand in the text",
};

function costOf({ questions, evaluatedTokens, generatedTokens }: Cost, count: number, unit: string): string {
  const each = (total: number): number => Math.round(total / Math.max(1, count));
  return `${each(questions)} prompts, ${each(evaluatedTokens)} tokens read and ${each(generatedTokens)} written for each of ${formatCount(count, unit)}`;
}

export async function questions(
  file: string,
  flags: TrialOptions & { json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const report = await withProgress("patients", (observers) =>
    scoreQuestions(file, { ...flags, ...observers, signal }),
  );
  if (flags.json) return console.log(JSON.stringify(report));
  const rows = Object.entries(NAMES).map(([key, name]) => shareRow(name, report.scores[key as keyof typeof NAMES]));
  console.log(formatTable([report.model, ...SHARE_HEAD], rows));
  const length =
    report.meanQuoteLength === null ? "" : ` A quote has ${Math.round(report.meanQuoteLength)} characters.`;
  console.log(`\nOn average: ${costOf(report.cost, report.questions.length, "question")}.${length}`);
}

export async function history(
  file: string,
  flags: HistoryOptions & { json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const report = await withProgress("patients", (observers) => scoreHistory(file, { ...flags, ...observers, signal }));
  if (flags.json) return console.log(JSON.stringify(report));
  const points = (value: number | null): string =>
    value === null ? "-" : `${value > 0 ? "+" : ""}${(100 * value).toFixed(1)}`;
  const counted = ({ value, count, of }: Share): string => `${percent(value)} (${count} of ${of})`;
  const arms = ({ plain, reasoned }: Record<"plain" | "reasoned", Share>): string[] => [
    counted(plain),
    counted(reasoned),
  ];
  const byTurn = report.turns.map(({ turn, gain, ...right }) => [
    ...[String(turn), ...arms(right)],
    ...[points(gain.value), formatInterval(gain.interval, points)],
  ]);
  const atEnd = [
    ...Object.entries(report.byField).map(([field, right]) => [`Right: ${field}`, ...arms(right)]),
    ["Wrong: all fields", ...arms(report.wrong)],
  ];
  console.log(`${report.model}, starting from ${report.start === "bare" ? "the bare tumor" : "the rules' values"}\n`);
  console.log(formatTable(["Right after turn", "Plain", "DR-CoT", "Gain in points", "95% interval"], byTurn));
  console.log(`\n${formatTable(["At the end", "Plain", "DR-CoT"], atEnd)}\n`);
  console.log(`Plain: ${costOf(report.cost.plain, report.histories.length, "tumor")}.`);
  console.log(`DR-CoT: ${costOf(report.cost.reasoned, report.histories.length, "tumor")}.`);
}
