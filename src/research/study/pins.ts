// --step1-from and --step2-from name the earlier result that a step builds on: its pin.
import { TumordokuError, UsageError } from "../../errors.js";
import type { Step } from "../../extraction/paper/variants.js";
import type { Store } from "../../store/store.js";
import { loadStudy, saveStudyRun, studyIds } from "./stored.js";
import { type Chain, chainName, isImported, parseChainName, type Study, type StudyRun } from "./study.js";

export function checkPin(name: string | undefined, step: Step): string | undefined {
  if (name === undefined) return undefined;
  const chain = parseChainName(name.replace(/\.csv$/, ""));
  if (chain?.step === step) return chainName(chain);
  const example = step === 1 ? "step1_MODEL__6-uro" : "step2_MODEL__0-uro-ctx_step1__6-uro";
  throw new UsageError(`--step${step}-from takes the name of a run of step ${step}, such as ${example}.`);
}

/**
 * Whether the pinned run is stored. One from another study of the same data is copied into this one, and the imported
 * runs beside it come along, so that the tables show them together. Those named like a model of this study stay behind.
 */
export function adoptPin(store: Store, study: Study, pin: string): boolean {
  const stored = study.runs.find(({ name }) => name === pin);
  if (stored && !isImported(stored)) return true;
  const own = new Set(study.runs.flatMap(({ model, identity }) => (identity ? model : [])));
  const clashes = ({ model, earlier }: Chain): boolean => own.has(model) || (earlier !== null && clashes(earlier));
  const save = (run: StudyRun): void => {
    if (run.earlier) save(run.earlier);
    saveStudyRun(store, study.id, run);
  };
  for (const id of studyIds(store, study.id).filter((other) => other !== study.id)) {
    const { runs } = loadStudy(store, id);
    const pinned = runs.find(({ name }) => name === pin);
    if (!pinned) continue;
    save(pinned);
    if (isImported(pinned)) runs.filter((run) => isImported(run) && !clashes(run)).forEach(save);
    return true;
  }
  return stored !== undefined;
}

export function unknownPin(pin: string): TumordokuError {
  return new TumordokuError(
    `There is no run ${pin} on these snippets. \`tumordoku runs\` lists the runs. ` +
      "Give the --annotations and the --limit that it was made with.",
  );
}
