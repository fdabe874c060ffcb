import { UsageError } from "../../errors.js";
import type { AnnotatedDocument } from "../../evaluation/annotations.js";
import { evaluateRows } from "../../evaluation/evaluate.js";
import { METHODS, type MethodName } from "../../extraction/method.js";
import { type Design, loadDesign } from "../../extraction/paper/steps.js";
import { STEPS, type Step, selectVariants, VARIANTS } from "../../extraction/paper/variants.js";
import { openPromptFolder } from "../../extraction/prompt-folder.js";
import { hashJson } from "../../files/hash.js";
import type { ModelOptions } from "../../model/open-model.js";
import type { ExtractOptions, Observers } from "../../run/options.js";
import { Session } from "../../run/session.js";
import { createStore, type StoreOptions, withStore } from "../../store/open.js";
import { finishRun } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { bestOverall, bestOwn, GRID } from "./best.js";
import { loadDataSet } from "./data-set.js";
import { adoptPin, checkPin, unknownPin } from "./pins.js";
import { baselineRows } from "./questions.js";
import { beginStudy, claimImport, loadStudy, resumeStudy, saveStudyRun } from "./stored.js";
import {
  BASELINE_MODEL,
  BASELINES,
  chainName,
  isImported,
  parseChainName,
  type Study,
  type StudyDescription,
  type StudyRun,
} from "./study.js";
import { enrol, type Participant, runStep } from "./study-step.js";

export interface StudyOptions extends StoreOptions, Observers, ModelOptions {
  /** Default: the default model, or the server's only one. */
  models?: ExtractOptions["model"][];
  /** `paper`, the default, is the grid. `rules` and `guided` are evaluated, and become rows of the tables. */
  methods?: MethodName[];
  /** False has `guided` ask its model everything, which also gives a row for the model alone. */
  calibration?: boolean;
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

type Pins = Record<1 | 2, string | undefined>;

/** Runs the study's grid, and gives the study's id. Models that it already has are kept, and compete for "best". */
export async function runStudy(options: StudyOptions = {}): Promise<number> {
  const methods = checkMethods(options);
  const named = selectVariants(options.variants ?? [], GRID);
  const pins = { 1: checkPin(options.step1From, 1), 2: checkPin(options.step2From, 2) };
  const folder = await openPromptFolder(options.prompts);
  const designs: Design[] = [];
  for (const step of STEPS) for (const variant of VARIANTS[step]) designs.push(await loadDesign(folder, step, variant));
  const { snippets: all, ...dataSet } = await loadDataSet(options);
  const snippets = all.slice(0, options.limit);
  const plan: Plan = {
    ...{ snippets, designs, pins, promptHash: hashJson(designs) },
    description: { ...dataSet, prompts: options.prompts ?? null, promptNotes: folder.notes() },
    variants: (step) => (named[step].length > 0 ? named[step] : GRID[step]),
    models: options.models?.length ? options.models : [undefined],
  };
  // The other methods' rows stand in every study of their data, so they need none of their own.
  const begin = (store: Store): number =>
    resumeStudy(store, snippets) ?? beginStudy(store, snippets, plan.promptHash, plan.description).id;
  const study = methods.includes("paper") ? await runGrid(plan, options) : withStore(options, begin, createStore);
  const { variants, models, ...shared } = options;
  for (const method of methods.filter((name) => name !== "paper")) {
    for (const model of method === "rules" ? [undefined] : plan.models) {
      await evaluateRows(dataSet.data, snippets, { ...shared, method, model });
    }
  }
  return study;
}

function checkMethods({ methods = [] }: StudyOptions): MethodName[] {
  const unknown = methods.find((name) => !METHODS.includes(name));
  if (unknown) throw new UsageError(`There is no method "${unknown}". Choose among ${METHODS.join(", ")}.`);
  return methods.length > 0 ? [...new Set(methods)] : ["paper"];
}

interface Plan {
  snippets: AnnotatedDocument[];
  description: StudyDescription;
  designs: Design[];
  promptHash: string;
  variants(step: Step): readonly string[];
  pins: Pins;
  models: ExtractOptions["model"][];
}

async function runGrid(plan: Plan, options: StudyOptions): Promise<number> {
  const { designs, variants, pins } = plan;
  // One question at a time keeps a study with a GGUF repeatable. With a server it never is.
  const session = new Session(options.server === undefined ? { ...options, parallel: options.parallel ?? 1 } : options);
  try {
    const { store } = session;
    // Every model is checked before the first one spends hours.
    const identified: Pick<Participant, "model" | "opened">[] = [];
    for (const model of plan.models) identified.push({ model, opened: await session.openModel(model) });
    const { id, first, participants } = store.transaction(() => openStudy(store, plan, identified));
    const modelNotes = new Set(identified.flatMap(({ opened }) => opened.notes ?? []));
    for (const note of [
      `Study ${id}: ${plan.snippets.length} snippets.`,
      ...plan.description.promptNotes,
      ...modelNotes,
    ])
      options.onNote?.(note);

    for (const step of STEPS.filter((later) => later >= first)) {
      const study = loadStudy(store, id);
      const inputs = ({ name }: Participant): (StudyRun | null)[] =>
        step === 1 ? [null] : earlierRuns(study, step === 2 ? 1 : 2, name, pins);
      const chosen = designs.filter((design) => design.step === step && variants(step).includes(design.variant));
      await runStep(session, study, participants, chosen, inputs, options);
      if (step < 3) continue;
      for (const earlier of new Set(participants.flatMap(inputs))) {
        for (const variant of BASELINES.filter((baseline) => variants(3).includes(baseline))) {
          const chain = { step, model: BASELINE_MODEL, variant, earlier };
          const name = chainName(chain);
          if (study.runs.some((run) => run.name === name && isImported(run))) continue;
          const rows = earlier ? baselineRows(study, variant, earlier) : [];
          saveStudyRun(store, id, { ...chain, name, identity: null, rows });
        }
      }
    }
    for (const { run } of participants) finishRun(store, run);
    return id;
  } finally {
    await session.close();
  }
}

/** `first` is the first step to run: those up to a stored pin are skipped. */
function openStudy(
  store: Store,
  { snippets, promptHash, description, pins }: Plan,
  models: Pick<Participant, "model" | "opened">[],
): { id: number; first: number; participants: Participant[] } {
  for (const pin of [pins[2], pins[1]]) if (pin) claimImport(store, snippets, promptHash, description, pin);
  const study = beginStudy(store, snippets, promptHash, description);
  const first = pins[2] && adoptPin(store, study, pins[2]) ? 3 : pins[1] && adoptPin(store, study, pins[1]) ? 2 : 1;
  const participants = enrol(store, loadStudy(store, study.id), models, promptHash);
  for (const step of [1, 2] as const) {
    const pin = pins[step];
    // A pin that is not stored may name a run that is about to be made.
    if (pin && step >= first && !participants.some(({ name }) => name === parseChainName(pin)?.model))
      throw unknownPin(pin);
  }
  return { id: study.id, first, participants };
}

function earlierRuns(study: Study, step: 1 | 2, model: string, pins: Pins): StudyRun[] {
  const pin = pins[step];
  if (pin === undefined) {
    const own = bestOwn(study, step, model, step === 2 ? pins[1] : undefined);
    return [...new Set([bestOverall(study, step), own])].filter((run) => run !== undefined);
  }
  const pinned = study.runs.filter(({ name }) => name === pin);
  if (pinned.length > 0) return pinned;
  throw unknownPin(pin);
}
