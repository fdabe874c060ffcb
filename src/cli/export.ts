import { existsSync } from "node:fs";
import { type ExportOptions, type ExportOutcome, exportResults } from "../export/export.js";
import type { Notice } from "../export/request.js";
import { formatCount } from "../wording/units.js";

export async function run(flags: ExportOptions & { out: string; json?: boolean }): Promise<void> {
  const outcome = await exportResults(flags.out, flags);
  console.log(flags.json ? JSON.stringify(outcome) : describeExport(flags.out, outcome, flags.dateOf));
  if (needsAttention(outcome)) process.exitCode = 1;
}

export function needsAttention({ lacking, withdrawn }: ExportOutcome): boolean {
  return lacking.length + withdrawn.length > 0;
}

const DATES = { diagnosis: "date of first diagnosis", read: "date of reading", decided: "date of a decision" };

export function describeExport(path: string, outcome: ExportOutcome, dateOf: keyof typeof DATES = "diagnosis"): string {
  const { hasFile, delivery, written, lacking, withdrawn, leftOut } = outcome;
  const reasons: [number, string][] = [
    [leftOut.outsidePeriod, `outside the period by the ${DATES[dateOf]}`],
    [leftOut.withoutDate, `without a ${DATES[dateOf]}`],
    [leftOut.unchanged, "unchanged"],
    [leftOut.unconfirmed, "not yet confirmed by a person"],
    [leftOut.notReportable, "not reportable"],
    [leftOut.notOwn, "not the hospital's own service"],
    [leftOut.documented, "documented already"],
  ];
  const passed = reasons.filter(([count]) => count > 0).map(([count, reason]) => `${count} ${reason}`);
  const list = (title: string, notices: Notice[]): string[] =>
    notices.length > 0 ? [`${title} (${notices.length}):`, ...notices.map(describeNotice)] : [];
  return [
    hasFile
      ? `Wrote ${formatCount(written, "record")} to ${path}${delivery === null ? "" : `, as delivery ${delivery}`}.`
      : `There is nothing to export, so ${path} was not written.${existsSync(path) ? " The file there is an older one." : ""}`,
    ...(passed.length > 0 ? [`Left out: ${passed.join(", ")}.`] : []),
    ...list("Left out for what they lack", lacking),
    ...list("Withdrawn since a delivery. Tell its recipient, then run `tumordoku deliveries told KEY`", withdrawn),
  ].join("\n");
}

function describeNotice({ key, documents, patient, code, problems }: Notice & { key?: string }): string {
  const names = [documents.join(", "), patient && `patient ${patient}`, code].filter(Boolean).join(", ");
  return `  ${key ? `${key}  ` : ""}${names.replace(/\p{Cc}/gu, " ")}: ${problems.join("; ")}`;
}
