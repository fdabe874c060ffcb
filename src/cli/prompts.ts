import type { Cost } from "../evaluation/bench.js";
import { formatInterval } from "../evaluation/statistics.js";
import { type Optimization, type OptimizeOptions, optimizePrompts } from "../research/tuning/optimize.js";
import { measureSensitivity, type SensitivityOptions } from "../research/tuning/sensitivity.js";
import type { QuestionSensitivity, Sensitivity } from "../research/tuning/spread.js";
import { DEFAULT_DB } from "../store/open.js";
import { formatCount, formatDuration } from "../wording/units.js";
import { withProgress } from "./progress.js";
import { percent, SHARE_HEAD, shareRow } from "./shares.js";
import { formatTable } from "./table.js";

const MOST_FLIPS_SHOWN = 10;

export async function sensitivity(
  file: string,
  flags: SensitivityOptions & { model?: string[]; json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const report = await withProgress("documents", (observers) =>
    measureSensitivity(file, { ...flags, models: flags.model, ...observers, signal }),
  );
  console.log(
    flags.json ? JSON.stringify(report) : report.models.map((one) => describeModel(one, report.by)).join("\n\n"),
  );
  if (flags.out) console.error(`Wrote sensitivity.html and sensitivity.json to ${flags.out}.`);
}

export async function optimize(
  file: string,
  flags: OptimizeOptions & { json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const result = await withProgress("documents", (observers) =>
    optimizePrompts(file, { ...flags, ...observers, signal }),
  );
  const next = result.gain
    ? nextCommands(flags)
    : `No prompts were written. The candidates and scores are in ${flags.out}.`;
  console.log(flags.json ? JSON.stringify(result) : `${describeSearch(result)}\n\n${next}`);
}

function describeModel(
  { model, run, documents, cost, questions }: Sensitivity["models"][number],
  by: string | null,
): string {
  const nameOf = ({ step, question }: QuestionSensitivity): string => `${step} ${question}`;
  const spreads = questions.flatMap((one) => {
    const { accuracy, auroc, wordings, flips } = one;
    const keys = ["best", "median", "worst", "spread"] as const;
    const shares = [wordings[0]?.accuracy.value, ...keys.map((key) => accuracy?.[key])].map((value) =>
      percent(value ?? null),
    );
    const counts = [String(wordings.length), String(wordings[0]?.accuracy.of), `${flips.length} of ${one.documents}`];
    const areas =
      auroc && [wordings[0]?.auroc, ...keys.map((key) => auroc[key])].map((value) => value?.toFixed(3) ?? "-");
    return [[nameOf(one), ...shares, ...counts], ...(areas ? [["  AUROC", ...areas, "", "", ""]] : [])];
  });
  const gaps = questions.flatMap((one) =>
    one.subgroups.map(({ name, accuracy, gap }) => [
      nameOf(one),
      name,
      percent(accuracy.value),
      ...(gap ? [percent(gap.value), formatInterval(gap.interval, percent)] : ["", ""]),
    ]),
  );
  const flipped = questions
    .filter(({ flips }) => flips.length > 0)
    .map((one) => {
      const ids = one.flips.slice(0, MOST_FLIPS_SHOWN).map(({ id }) => id);
      return [nameOf(one), ids.join(", ") + (one.flips.length > ids.length ? ", … (--json has all)" : "")];
    });
  return [
    `${model}, run ${run}, ${formatCount(documents, "document")}: ${describeCost(cost)}`,
    formatTable(["Step", "In use", "Best", "Median", "Worst", "Spread", "Wordings", "Cases", "Flips"], spreads),
    ...(flipped.length > 0 ? [formatTable(["Step", "Documents whose answer flips"], flipped)] : []),
    ...(by ? [formatTable(["Step", by, "Right", "Gap", "95% interval"], gaps)] : []),
  ].join("\n\n");
}

function describeSearch({ run, candidates, parts, heldOut, gain, cost }: Optimization): string {
  const rows = candidates.map(({ round, origin, score, verdict }) => [
    String(round),
    origin,
    score ? `${score.right} of ${score.asked}${score.asked < score.of ? ", stopped" : ""}` : "-",
    verdict,
  ]);
  const shares = heldOut
    ? [
        shareRow("Starting prompt", heldOut.a),
        shareRow("Best candidate", heldOut.b),
        shareRow("Difference", heldOut.difference),
      ]
    : [];
  const isChanged = candidates.filter(({ verdict }) => verdict === "kept").length > 1;
  const noGain = isChanged
    ? "No gain is shown on the held-out patients. Keep the starting prompt."
    : "No gain: no candidate beat the starting prompt.";
  return [
    formatTable(
      ["Round", "Candidate", `Right in search (${formatCount(parts.search.length, "document")})`, "Verdict"],
      rows,
    ),
    formatTable([`Held out (${formatCount(parts.heldOut.length, "document")})`, ...SHARE_HEAD], shares),
    gain ? "The winner is better on the held-out patients: the interval lies above zero, and p below 0.05." : noGain,
    `Run ${run}: ${describeCost(cost)}`,
  ].join("\n\n");
}

function nextCommands({ model, datePrompt, db, prompts, out }: OptimizeOptions): string {
  const flag = (name: string, value: unknown): string =>
    typeof value === "string" ? ` --${name} ${/^[\w./:-]+$/.test(value) ? value : `"${value}"`}` : "";
  const store = flag("db", db === DEFAULT_DB ? undefined : db);
  const evaluate = `  tumordoku evaluate OTHER-FILE${flag("model", model)}${flag("date-prompt", datePrompt)}${store}`;
  return [
    `The winner is in ${out}. To measure it end to end, on documents that the search has not seen:`,
    evaluate + flag("prompts", prompts),
    evaluate + flag("prompts", out),
    `  tumordoku compare FIRST-RUN SECOND-RUN${store}`,
  ].join("\n");
}

function describeCost({ questions, evaluatedTokens, generatedTokens, seconds }: Cost): string {
  return `${formatCount(questions, "question")}, ${evaluatedTokens} tokens read and ${generatedTokens} written, ${formatDuration(seconds)}.`;
}
