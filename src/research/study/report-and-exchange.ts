import { join } from "node:path";
import { writeWholeFile } from "../../files/whole-file.js";
import type { Observers } from "../../run/options.js";
import { createStore, type StoreOptions, withStore } from "../../store/open.js";
import type { Store } from "../../store/store.js";
import { loadDataSet } from "./data-set.js";
import { readResultFiles, toResultFile } from "./exchange.js";
import { methodRows } from "./methods.js";
import { type StudyReport, summarise } from "./report/summary.js";
import { tableFiles } from "./report/tables.js";
import { beginStudy, loadStudy, saveStudyRun } from "./stored.js";

export interface StudyChoice extends StoreOptions {
  /** Default: the study that was run or imported last. */
  study?: number;
}

export interface ReportOptions extends StudyChoice {
  out?: string;
  /** The numbered runs that stand beside the grid. Default: the evaluations of `rules` and `guided` on its data. */
  with?: number[];
}

/** Imports all of the folder's result files or none, and gives the study's id and their number. */
export async function importStudy(
  folder: string,
  options: StoreOptions & Observers & { annotations?: string } = {},
): Promise<{ study: number; runs: number }> {
  const { snippets, ...dataSet } = await loadDataSet(options);
  const runs = await readResultFiles(folder, snippets, (name) => options.onNote?.(`Skipped ${name}: no result file.`));
  const description = { ...dataSet, prompts: null, promptNotes: [] };
  const save = (store: Store): number => {
    const { id } = beginStudy(store, snippets, null, description);
    for (const run of runs) saveStudyRun(store, id, run);
    return id;
  };
  return { study: withStore(options, (store) => store.transaction(() => save(store)), createStore), runs: runs.length };
}

/** Gives the number of files written. */
export async function exportStudy(folder: string, options: StudyChoice = {}): Promise<number> {
  const study = withStore(options, (store) => loadStudy(store, options.study));
  for (const run of study.runs) await writeWholeFile(join(folder, `${run.name}.csv`), toResultFile(run, study));
  return study.runs.length;
}

/** Scores the stored answers; no model is needed. With `out`, it writes the tables and the page into that folder. */
export async function reportStudy(options: ReportOptions = {}): Promise<StudyReport> {
  const { study, methods } = withStore(options, (store) => {
    const study = loadStudy(store, options.study);
    return { study, methods: methodRows(store, study, options.with) };
  });
  const report = summarise(study, methods);
  if (options.out !== undefined) {
    const { toPage } = await import("./report/page.js");
    const files = { ...tableFiles(report), "report.html": toPage(report, study) };
    for (const [name, data] of Object.entries(files)) await writeWholeFile(join(options.out, name), data);
  }
  return report;
}
