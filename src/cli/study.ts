import { existsSync } from "node:fs";
import type { MethodName } from "../extraction/method.js";
import { listStudies } from "../research/study/list.js";
import { toMarkdown } from "../research/study/report/tables.js";
import {
  exportStudy,
  importStudy,
  type ReportOptions,
  reportStudy,
  type StudyChoice,
} from "../research/study/report-and-exchange.js";
import { runStudy, type StudyOptions } from "../research/study/run-study.js";
import type { StoreOptions } from "../store/open.js";
import { formatCount } from "../wording/units.js";
import { withProgress } from "./progress.js";
import { describeStudies } from "./study-lists.js";

export async function run(
  flags: StudyOptions & { model?: string[]; method?: MethodName[] },
  signal: AbortSignal,
): Promise<void> {
  const unit = flags.method?.some((name) => name !== "paper") ? "questions or documents" : "questions";
  const study = await withProgress(unit, (observers) =>
    runStudy({ ...flags, models: flags.model, methods: flags.method, ...observers, signal }),
  );
  console.log(`Study ${study} is saved in ${flags.db}. \`tumordoku study report --out DIR\` gives its tables.`);
}

export function list(flags: { db: string; json?: boolean }): void {
  const studies = existsSync(flags.db) ? listStudies(flags) : [];
  if (studies.length === 0) console.error(`${flags.db} holds no study. \`tumordoku study run\` starts one.`);
  else if (flags.json) for (const study of studies) console.log(JSON.stringify(study));
  else console.log(`${describeStudies(studies)}\n\n\`tumordoku runs --study N\` lists a study's runs.`);
}

export async function report(flags: ReportOptions & { json?: boolean }): Promise<void> {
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
  console.log(`Imported ${formatCount(runs, "run")} into study ${study}. \`tumordoku runs\` lists them.`);
}

export async function exportFiles(folder: string, flags: StudyChoice): Promise<void> {
  console.log(`Wrote ${formatCount(await exportStudy(folder, flags), "file")} to ${folder}.`);
}
