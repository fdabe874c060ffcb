import { join, resolve } from "node:path";
import { TumordokuError, UsageError } from "../../errors.js";
import { readAnnotations } from "../../evaluation/annotations.js";
import { type Cost, openBench } from "../../evaluation/bench.js";
import type { Comparison } from "../../evaluation/comparison.js";
import { FEWEST_CLUSTERS } from "../../evaluation/statistics.js";
import { openReaders } from "../../extraction/guided/guided-method.js";
import type { QuestionName } from "../../extraction/guided/prompts.js";
import { openPromptFolder } from "../../extraction/prompt-folder.js";
import { hashJson } from "../../files/hash.js";
import { checkWritable, writeWholeFile } from "../../files/whole-file.js";
import type { LanguageModel } from "../../model/language-model.js";
import { Session } from "../../run/session.js";
import { loadCatalog } from "../../store/catalog.js";
import { finishRun } from "../../store/runs.js";
import { admitSubjects, beginTuningRun, type TuningOptions } from "./bench.js";
import { type Draft, openDrafts, removeEarlierWinner } from "./draft.js";
import { isGain, splitByPatient, testBest } from "./held-out.js";
import { loadOptimizerPrompts } from "./rewrite.js";
import { type Candidate, type Search, searchPrompts } from "./search.js";
import { chosenQuestions } from "./steps.js";

export interface OptimizeOptions extends TuningOptions {
  step: number;
  /** The folder for a winner's prompts, `candidates.json` and `result.json`. */
  out: string;
  model?: string | LanguageModel;
  /** The model that criticises and rewrites. Default: `model`. */
  optimizerModel?: string | LanguageModel;
  /** Default: 5. */
  rounds?: number;
  /** Default: 1. */
  seed?: number;
}

export interface Optimization {
  run: number;
  model: string;
  optimizerModel: string;
  question: QuestionName;
  seed: number;
  /** The documents' ids. */
  parts: Record<"search" | "heldOut", string[]>;
  candidates: Candidate[];
  /** The candidate that led in the search; it may be the starting prompt. */
  best: Draft;
  /** The same, but null unless a gain is shown. Only a winner is written as prompts. */
  winner: Draft | null;
  /** A is the starting prompt and B the best candidate. */
  heldOut: Comparison["accuracy"];
  /** Whether the held-out interval of the difference lies above zero, and McNemar's p below 0.05. */
  gain: boolean;
  cost: Cost;
}

/** Searches for a better prompt on half of the patients, and tests the best candidate on the others. */
export async function optimizePrompts(file: string, options: OptimizeOptions): Promise<Optimization> {
  const { out, rounds = 5, seed = 1, onNote } = options;
  const [question] = chosenQuestions(options);
  if (options.prompts !== undefined && resolve(options.prompts) === resolve(out)) {
    throw new UsageError("--out would overwrite the starting prompts in --prompts. Name another folder.");
  }
  const documents = (await readAnnotations(file)).slice(0, options.limit);
  await checkWritable(join(out, "result.json"));
  const save = (name: string, value: unknown): Promise<void> =>
    writeWholeFile(join(out, name), `${JSON.stringify(value, null, 2)}\n`);
  const optimizer = loadOptimizerPrompts();
  const session = new Session(options);
  try {
    const { store } = session;
    const open = modelSwitch(session, options);
    const { identity } = await open("optimizer");
    const readers = await openReaders(options, { catalog: loadCatalog(store).catalog }, () => open("reader"));
    const settings = { question, rounds, seed, optimizerModel: identity, optimizerPrompts: hashJson(optimizer) };
    const subjects = (await admitSubjects(store, readers, documents, options)).filter(
      ({ items }) => items[question].length > 0,
    );
    const { search, heldOut } = splitByPatient(subjects, seed);
    if (search.length === 0) {
      throw new TumordokuError(`${file} has under two patients to ask this step about. Name more documents.`);
    }
    if (new Set(heldOut.map(({ cluster }) => cluster)).size < FEWEST_CLUSTERS) {
      onNote?.(`Under ${FEWEST_CLUSTERS} patients are held out, too few to show a gain. Name more documents.`);
    }
    if (documents.some(({ source }) => source.patient === null)) {
      onNote?.("A row without a patient counts as a patient of its own. Fill in `patient`, or a gain may be too high.");
    }
    const run = beginTuningRun(store, readers, { command: "optimize", file, documents, settings }, options);
    const bench = openBench(store, run, options);
    const start = readers.prompts;
    const drafts = await openDrafts(await openPromptFolder(options.prompts), start, question);
    const candidates: Candidate[] = [];
    const onCandidate = (candidate: Candidate): Promise<void> => {
      candidates.push(candidate);
      onNote?.(`Round ${candidate.round}, ${candidate.origin}: ${candidate.verdict}`);
      return save("candidates.json", candidates);
    };
    const best = await searchPrompts({
      bench,
      question,
      subjects: search,
      drafts,
      start,
      optimizer,
      rounds,
      seed,
      open,
      onCandidate,
    });
    const track = { bench, question, subjects: heldOut, model: await open("reader") };
    const tested = await testBest(track, start, best.prompts);
    const gain = isGain(tested);
    const result = {
      run: run.id,
      model: readers.model.identity.name,
      optimizerModel: identity.name,
      question,
      seed,
      parts: { search: search.map(({ id }) => id), heldOut: heldOut.map(({ id }) => id) },
      best: best.draft,
      winner: gain ? best.draft : null,
      heldOut: tested,
      gain,
      cost: bench.cost,
    };
    if (gain) await drafts.write(best.draft, out);
    else if (await removeEarlierWinner(out))
      onNote?.(`Removed the prompts that an earlier search had written to ${out}.`);
    await save("result.json", result);
    finishRun(store, run);
    return { ...result, candidates };
  } finally {
    await session.close();
  }
}

/** Opens a model only if the other one is open. */
function modelSwitch(session: Session, { model, optimizerModel = model }: OptimizeOptions): Search["open"] {
  let current: { name: typeof model; opened: LanguageModel } | undefined;
  return async (role) => {
    const name = role === "reader" ? model : optimizerModel;
    if (!current || current.name !== name) current = { name, opened: await session.openModel(name) };
    return current.opened;
  };
}
