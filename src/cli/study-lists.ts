import { basename } from "node:path";
import type { ListedRun } from "../research/study/list.js";
import type { StudyOutline } from "../research/study/stored.js";
import { SHARE_HEAD, shareRow } from "./shares.js";
import { formatTable } from "./table.js";

export function describeStudies(studies: StudyOutline[]): string {
  const rows = studies.map(({ id, data, snippets, prompts, models, runs, current }) => [
    String(id),
    basename(data),
    String(snippets),
    prompts ?? (models.some(({ imported }) => !imported) ? "built-in" : "-"),
    String(runs.length),
    models.map(({ name, imported }) => (imported ? `${name} (imported)` : name)).join(", ") || "-",
    current ? "current" : "",
  ]);
  return formatTable(["Study", "Data", "Snippets", "Prompts", "Runs", "Models", ""], rows);
}

export function describeStudyRuns(study: number, runs: ListedRun[]): string {
  if (runs.length === 0) return `Study ${study} has no run of its grid.`;
  const rows = runs.map(({ name, measure, share }) => [name, ...shareRow(measure, share)]);
  return formatTable([`Run of study ${study}`, "Figure", ...SHARE_HEAD], rows);
}
