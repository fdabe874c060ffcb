import { TumordokuError, UsageError } from "../../errors.js";
import { type Design, loadDesign } from "../../extraction/paper/steps.js";
import { STEPS, type Step, selectVariants, VARIANTS } from "../../extraction/paper/variants.js";
import { openPromptFolder } from "../../extraction/prompt-folder.js";
import { hashJson } from "../../files/hash.js";
import type { ModelOptions } from "../../model/open-model.js";
import type { ExtractOptions, Observers } from "../../run/options.js";
import { Session } from "../../run/session.js";
import type { StoreOptions } from "../../store/open.js";
import { finishRun } from "../../store/runs.js";
import { bestOverall, bestOwn, GRID } from "./best.js";
import { loadDataSet } from "./data-set.js";
import { baselineRows } from "./questions.js";
import { beginStudy, listStudies, loadStudy, saveStudyRun } from "./stored.js";
import { BASELINE_MODEL, BASELINES, chainName, parseChainName, type Study, type StudyRun } from "./study.js";
import { enrol, type Participant, runStep } from "./study-step.js";

export interface StudyOptions extends StoreOptions, Observers, ModelOptions {
  /** Default: the default model, or the server's only one. */
  models?: ExtractOptions["model"][];
  /** Default: UroLlmEvalSet, downloaded once. */
  annotations?: string;
  prompts?: string;
  /** A step of which no variant is named runs all of its own. */
  variants?: string[];
  /** Only the first so many snippets. */
  limit?: number;
  /** The name of the run that step 2 builds on, in place of the best ones. */
  step1From?: string;
  /** The same for step 3. */
  step2From?: string;
}

/** Runs the study's grid, and gives the study's id. Models that it already has are kept, and compete for "best". */
export async function runStudy(options: StudyOptions = {}): Promise<number> {
  const named = selectVariants(options.variants ?? [], GRID);
  const variants = (step: Step): readonly string[] => (named[step].length > 0 ? named[step] : GRID[step]);
  const pins = { 1: checkPin(options.step1From, 1), 2: checkPin(options.step2From, 2) };
  const folder = await openPromptFolder(options.prompts);
  const designs: Design[] = [];
  for (const step of STEPS) for (const variant of VARIANTS[step]) designs.push(await loadDesign(folder, step, variant));
  const { snippets, ...dataSet } = await loadDataSet(options);

  // One question at a time keeps a study with a GGUF repeatable. With a server it never is.
  const session = new Session(options.server === undefined ? { ...options, parallel: options.parallel ?? 1 } : options);
  try {
    const { store } = session;
    const promptHash = hashJson(designs);
    const description = { ...dataSet, prompts: options.prompts ?? null, promptNotes: folder.notes(), imported: false };
    // Every model is checked before the first one spends hours.
    const identified = [];
    for (const model of options.models?.length ? options.models : [undefined]) {
      identified.push({ model, opened: await session.openModel(model) });
    }
    let study = beginStudy(store, snippets.slice(0, options.limit), promptHash, description);
    const participants = enrol(store, study, identified, promptHash);
    const modelNotes = new Set(identified.flatMap(({ opened }) => opened.notes ?? []));
    for (const note of [`Study ${study.id}: ${study.snippets.length} snippets.`, ...folder.notes(), ...modelNotes])
      options.onNote?.(note);

    const first = pins[2] && adopt(session, study, pins[2]) ? 3 : pins[1] && adopt(session, study, pins[1]) ? 2 : 1;
    for (const step of STEPS.filter((later) => later >= first)) {
      study = loadStudy(store, study.id);
      const before = step === 1 ? null : step === 2 ? 1 : 2;
      const inputs = ({ name }: Participant): (StudyRun | null)[] =>
        before === null ? [null] : earlierRuns(study, before, name, pins[before]);
      const chosen = designs.filter((design) => design.step === step && variants(step).includes(design.variant));
      await runStep(session, study, participants, chosen, inputs, options);
      if (step < 3) continue;
      for (const earlier of new Set(participants.flatMap(inputs))) {
        for (const variant of BASELINES.filter((baseline) => variants(3).includes(baseline))) {
          const chain = { step, model: BASELINE_MODEL, variant, earlier };
          const rows = earlier ? baselineRows(study, variant, earlier) : [];
          saveStudyRun(store, study.id, { ...chain, name: chainName(chain), identity: null, rows });
        }
      }
    }
    for (const { run } of participants) finishRun(store, run);
    return study.id;
  } finally {
    await session.close();
  }
}

function checkPin(name: string | undefined, step: Step): string | undefined {
  if (name === undefined) return undefined;
  const chain = parseChainName(name.replace(/\.csv$/, ""));
  if (chain?.step === step) return chainName(chain);
  const example = step === 1 ? "step1_MODEL__6-uro" : "step2_MODEL__0-uro-ctx_step1__6-uro";
  throw new UsageError(`--step${step}-from takes the name of a run of step ${step}, such as ${example}.`);
}

/** Whether the run exists. One from another study of the same data, such as an import, is copied into this one. */
function adopt({ store }: Session, study: Study, name: string): boolean {
  const save = (run: StudyRun): void => {
    if (run.earlier) save(run.earlier);
    saveStudyRun(store, study.id, run);
  };
  for (const id of listStudies(store, study.id)) {
    const run = loadStudy(store, id).runs.find((other) => other.name === name);
    if (!run) continue;
    save(run);
    return true;
  }
  return false;
}

function earlierRuns(study: Study, step: 1 | 2, model: string, pin: string | undefined): StudyRun[] {
  if (pin === undefined) {
    return [...new Set([bestOverall(study, step), bestOwn(study, step, model)])].filter((run) => run !== undefined);
  }
  const pinned = study.runs.filter(({ name }) => name === pin);
  if (pinned.length > 0) return pinned;
  throw new TumordokuError(`There is no run ${pin} on these snippets. \`tumordoku study report\` lists the runs.`);
}
