import { type CalibrateOptions, type CalibrationReport, calibrate } from "../evaluation/calibration/calibrate.js";
import type { FieldOptions } from "../extraction/own/definitions.js";
import { formatCount, formatDuration } from "../wording/units.js";
import { runForFields } from "./calibrate-fields.js";
import { withProgress } from "./progress.js";
import { formatTable } from "./table.js";

export async function run(
  flags: CalibrateOptions & FieldOptions & { json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  if (flags.fields !== undefined) return runForFields(flags, signal);
  const report = await withProgress("documents", (observers) => calibrate({ ...flags, ...observers, signal }));
  const where = flags.out ? `Written to ${flags.out}.` : `Stored in ${flags.db}; \`extract\` uses it from now on.`;
  console.log(flags.json ? JSON.stringify(report) : `${describe(report)}\n\n${where}`);
}

const VERDICTS: Record<CalibrationReport["helps"], string> = {
  overrules: "helps: where it has earned it, it overrules the rules, and the result is flagged.",
  flags: "helps a little: it points at errors of the rules, but is not right often enough to correct them.",
  little: "does not measurably help on these documents. `--method rules` gives about the same results at once.",
};

function describe({ model, documents, secondsPerDocument, rows, effect, helps }: CalibrationReport): string {
  const head = [
    "Text",
    "Step",
    "The model",
    "Cases",
    "Model right",
    "Rules right",
    "p if right",
    "p if wrong",
    "Noise/flag/answer",
  ];
  const body = rows.map(({ kind, step, relation, cases, modelRight, rulesRight, probability, say }) => [
    kind,
    step,
    relation,
    ...[cases, modelRight, rulesRight].map(String),
    ...[probability.right, probability.wrong].map((p) => p?.toFixed(2) ?? "-"),
    say ? `${say.noise}/${say.flag}/${say.answer}` : "",
  ]);
  return [
    formatTable(head, body),
    `${model} ${VERDICTS[helps]}\nCross-validated on ${formatCount(documents, "document")}, it corrects ` +
      `${formatCount(effect.corrected, "answer")} of the rules and spoils ${effect.spoiled}. It flags ` +
      `${formatCount(effect.caught, "more error")}, and ${formatCount(effect.needlessFlags, "right answer")} needlessly.`,
    `It takes ${formatDuration(secondsPerDocument)} for a document like these, or about ` +
      `${Math.round(3600 / secondsPerDocument)} an hour.`,
  ].join("\n\n");
}
