import { existsSync } from "node:fs";
import { format } from "date-fns/format";
import { listBackups } from "../store/backup-folder.js";
import { listRuns, readFailures } from "../store/stored-runs.js";
import { formatDuration } from "../wording/units.js";
import { formatTable } from "./table.js";

export function run(flags: { db: string; json?: boolean; failed?: number | true }): void {
  if (flags.failed) {
    const failures = readFailures(flags.failed === true ? undefined : flags.failed, flags);
    for (const failure of failures) console.log(flags.json ? JSON.stringify(failure) : failure.error);
    if (failures.length === 0) console.error("No document failed.");
    return;
  }
  const runs = existsSync(flags.db) || listBackups(flags).length > 0 ? listRuns(flags) : [];
  if (runs.length === 0) console.error(`${flags.db} holds no runs. \`tumordoku extract\` starts one.`);
  else if (flags.json) for (const run of runs) console.log(JSON.stringify(run));
  else {
    const head = [
      "Run",
      "Started",
      "Command",
      "Method",
      "Model",
      "Documents",
      "Tumors",
      "Review",
      "Failed",
      "Asked",
      "Time",
      "",
    ];
    const rows = runs.map((run) => [
      String(run.id),
      format(run.startedAt, "yyyy-MM-dd HH:mm"),
      run.command,
      run.method,
      [run.models ?? run.model ?? []]
        .flat()
        .map(({ name, backend }) => `${name} (${backend})`)
        .join(", ") || "-",
      // A study or a calibration asks questions, but has no results of documents.
      ...[run.documents, run.tumors, run.flagged, run.failed].map((count) => (run.documents > 0 ? String(count) : "-")),
      String(run.questions),
      formatDuration(run.seconds),
      run.finishedAt ? "" : "unfinished",
    ]);
    console.log(formatTable(head, rows));
  }
}
