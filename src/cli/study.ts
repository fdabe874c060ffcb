import { toMarkdown } from "../research/study/report/tables.js";
import { exportStudy, importStudy, reportStudy, type StudyChoice } from "../research/study/report-and-exchange.js";
import { runStudy, type StudyOptions } from "../research/study/run-study.js";
import type { StoreOptions } from "../store/open.js";
import { formatCount } from "../wording/units.js";
import { withProgress } from "./progress.js";

export async function run(flags: StudyOptions & { model?: string[] }, signal: AbortSignal): Promise<void> {
  const study = await withProgress("questions", (observers) =>
    runStudy({ ...flags, models: flags.model, ...observers, signal }),
  );
  console.log(`Study ${study} is saved in ${flags.db}. \`tumordoku study report --out DIR\` gives its tables.`);
}

export async function report(flags: StudyChoice & { out?: string; json?: boolean }): Promise<void> {
  const summary = await reportStudy(flags);
  if (flags.json) console.log(JSON.stringify(summary));
  else if (flags.out === undefined) console.log(toMarkdown(summary));
  if (flags.out !== undefined)
    console.error(`Wrote the tables and report.html of study ${summary.study} to ${flags.out}.`);
}

export async function importFiles(
  folder: string,
  flags: StoreOptions & { annotations?: string },
  signal: AbortSignal,
): Promise<void> {
  const { study, runs } = await importStudy(folder, { ...flags, signal, onNote: console.error });
  console.log(`Imported ${formatCount(runs, "run")} into study ${study}.`);
}

export async function exportFiles(folder: string, flags: StudyChoice): Promise<void> {
  console.log(`Wrote ${formatCount(await exportStudy(folder, flags), "file")} to ${folder}.`);
}
