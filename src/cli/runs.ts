import { existsSync } from "node:fs";
import { lightFormat } from "date-fns/lightFormat";
import { listStudies, listStudyRuns } from "../research/study/list.js";
import { listBackups } from "../store/backup-folder.js";
import type { RunSummary } from "../store/runs.js";
import { listRuns, readFailures } from "../store/stored-runs.js";
import { formatDuration } from "../wording/units.js";
import { describeStudies, describeStudyRuns } from "./study-lists.js";
import { formatTable } from "./table.js";

export function run(flags: { db: string; json?: boolean; failed?: number | true; study?: number }): void {
  if (flags.failed) {
    const failures = readFailures(flags.failed === true ? undefined : flags.failed, flags);
    for (const failure of failures) console.log(flags.json ? JSON.stringify(failure) : failure.error);
    if (failures.length === 0) console.error("No document failed.");
    return;
  }
  if (flags.study !== undefined) {
    const runs = listStudyRuns(flags);
    if (flags.json) for (const run of runs) console.log(JSON.stringify(run));
    else console.log(describeStudyRuns(flags.study, runs));
    return;
  }
  const exists = existsSync(flags.db) || listBackups(flags).length > 0;
  const [runs, studies] = exists ? [listRuns(flags), listStudies(flags)] : [[], []];
  const current = studies.find((study) => study.current);
  if (runs.length === 0 && !current) console.error(`${flags.db} holds no runs. \`tumordoku extract\` starts one.`);
  else if (flags.json) {
    for (const run of runs) console.log(JSON.stringify(run));
    if (current) console.error(`Add --study ${current.id} for the runs of that study.`);
  } else {
    const tables = runs.length > 0 ? [describeRuns(runs)] : [];
    if (current) tables.push(describeStudies(studies), describeStudyRuns(current.id, listStudyRuns(flags)));
    console.log(tables.join("\n\n"));
  }
}

function describeRuns(runs: RunSummary[]): string {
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
    lightFormat(run.startedAt, "yyyy-MM-dd HH:mm"),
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
  return formatTable(head, rows);
}
