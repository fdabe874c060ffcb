import type { CalibrateOptions } from "../evaluation/calibration/calibrate.js";
import { calibrateFields } from "../evaluation/calibration/own-fields.js";
import type { FieldOptions } from "../extraction/own/definitions.js";
import { formatCount } from "../wording/units.js";
import { withProgress } from "./progress.js";
import { formatTable } from "./table.js";

export async function runForFields(
  flags: CalibrateOptions & FieldOptions & { json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const report = await withProgress("documents", (observers) => calibrateFields({ ...flags, ...observers, signal }));
  if (flags.json) return console.log(JSON.stringify(report));
  const rows = report.rows.map(({ key, answer, cases, right, isTrusted }) => [
    ...[key, answer, String(cases), String(right)],
    isTrusted ? "unflagged" : "flagged",
  ]);
  console.log(
    `${formatTable(["Field", "Answer", "Cases", "Right", "From now on"], rows)}\n\n` +
      `${report.model} on ${formatCount(report.documents, "document")}; stored in ${flags.db}. ` +
      "An answer that the model doubts is not counted, and is always flagged.",
  );
}
