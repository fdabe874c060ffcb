import { join } from "node:path";
import { TumordokuError } from "../../errors.js";
import { readAnnotationRecords } from "../../evaluation/annotation-files.js";
import { readAnnotations } from "../../evaluation/annotations.js";
import { openBench } from "../../evaluation/bench.js";
import { openReaders } from "../../extraction/guided/guided-method.js";
import { openPromptFolder } from "../../extraction/prompt-folder.js";
import { hashJson } from "../../files/hash.js";
import { checkWritable, writeWholeFile } from "../../files/whole-file.js";
import type { LanguageModel } from "../../model/language-model.js";
import { Session } from "../../run/session.js";
import { loadCatalog } from "../../store/catalog.js";
import { finishRun } from "../../store/runs.js";
import { admitSubjects, beginTuningRun, type Outcome, putItems, type Subject, type TuningOptions } from "./bench.js";
import { type Sensitivity, summarise } from "./spread.js";
import { chosenQuestions } from "./steps.js";
import { loadWordings } from "./wordings.js";

export interface SensitivityOptions extends TuningOptions {
  /** Default: the default model. */
  models?: (string | LanguageModel)[];
  /** A folder laid out like `prompts-de/wordings`. */
  wordings?: string;
  /** The annotation field whose subgroups are compared. */
  by?: string;
  /** A folder for `sensitivity.json` and the plot, `sensitivity.html`. */
  out?: string;
}

/** Scores equivalent wordings of each step's instruction by the model's own answers. Each model has a run. */
export async function measureSensitivity(file: string, options: SensitivityOptions = {}): Promise<Sensitivity> {
  const folder = await openPromptFolder(options.prompts);
  const sets = await loadWordings(folder, options.datePrompt ?? "direct", chosenQuestions(options), options.wordings);
  const documents = (await readAnnotations(file)).slice(0, options.limit);
  const subgroups = options.by === undefined ? [] : await readField(file, options.by, documents.length);
  if (options.out) await checkWritable(join(options.out, "sensitivity.json"));
  const report: Sensitivity = { by: options.by ?? null, models: [] };
  const session = new Session(options);
  try {
    const { store } = session;
    for (const name of options.models?.length ? options.models : [undefined]) {
      const readers = await openReaders(options, { catalog: loadCatalog(store).catalog }, () =>
        session.openModel(name),
      );
      const { model } = readers;
      const settings = { questions: sets.map(({ question }) => question), wordings: hashJson(sets) };
      const run = beginTuningRun(store, readers, { command: "sensitivity", file, documents, settings }, options);
      const subjects = await admitSubjects(store, readers, documents, options);
      const bench = openBench(store, run, options);
      const tables = sets.map((set) => ({ set, answers: [] as [Subject, Outcome[][]][] }));
      // All questions about a letter follow each other, so that it is evaluated once.
      await bench.visit(model, subjects, async (subject, at) => {
        const ask = bench.ask(model, subject);
        for (const { set, answers } of tables) {
          const each: Outcome[][] = [];
          for (const prompts of set.variants)
            each.push(await putItems(ask, prompts, subject, subject.items[set.question]));
          answers[at] = [subject, each];
        }
      });
      finishRun(store, run);
      const questions = tables.map(({ set, answers }) =>
        summarise(set, answers, ({ index }) => subgroups[index] ?? null),
      );
      report.models.push({
        model: model.identity.name,
        run: run.id,
        documents: subjects.length,
        cost: bench.cost,
        questions,
      });
    }
  } finally {
    await session.close();
  }
  if (options.out) {
    const { sensitivityPage } = await import("./sensitivity-page.js");
    await writeWholeFile(join(options.out, "sensitivity.json"), `${JSON.stringify(report, null, 2)}\n`);
    await writeWholeFile(join(options.out, "sensitivity.html"), sensitivityPage(report));
  }
  return report;
}

/** Each row's value, or null where it has none. */
async function readField(file: string, field: string, rows: number): Promise<(string | null)[]> {
  const name = field.toLowerCase();
  const values = (await readAnnotationRecords(file)).slice(0, rows).map((line) => {
    const value = "value" in line && name !== "text" ? (line.value as Record<string, unknown>)[name] : null;
    return ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() || null : null;
  });
  if (values.some((value) => value !== null)) return values;
  throw new TumordokuError(
    `No document of ${file} has a subgroup in "${field}". Give --by a field such as sex, with one value a row.`,
  );
}
