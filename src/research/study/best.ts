import { ascending, descending } from "d3-array";
import { ratio } from "../../evaluation/statistics.js";
import { type Step, VARIANTS } from "../../extraction/paper/variants.js";
import { HEADLINE, tallies } from "./metrics.js";
import { BASELINES, type Chain, isOwnChain, type Study, type StudyRun } from "./study.js";

export const GRID: Record<Step, readonly string[]> = { ...VARIANTS, 3: [...VARIANTS[3], ...BASELINES] };

/** By step, model name, variant and earlier run. This order also breaks ties. */
export function inGridOrder(a: Chain | null, b: Chain | null): number {
  if (!a || !b) return 0;
  const rank = ({ step, variant }: Chain): number => GRID[step].indexOf(variant);
  return a.step - b.step || ascending(a.model, b.model) || rank(a) - rank(b) || inGridOrder(a.earlier, b.earlier);
}

function best(study: Study, step: Step, among: (run: StudyRun) => boolean): StudyRun | undefined {
  return study.runs
    .filter((run) => run.step === step && among(run))
    .map((run) => ({ run, value: ratio(tallies(study, run, HEADLINE[step])) ?? -1 }))
    .sort((a, b) => descending(a.value, b.value) || inGridOrder(a.run, b.run))[0]?.run;
}

/** The best step 2 is sought among the runs whose step 1 came from the best model of step 1. */
export function bestOverall(study: Study, step: 1 | 2): StudyRun | undefined {
  const first = best(study, 1, () => true);
  if (step === 1) return first;
  // With a pinned step 1 there may be no such run.
  return best(study, 2, (run) => run.earlier?.model === first?.model) ?? best(study, 2, () => true);
}

/** With `fedBy`, the best among the model's runs on that result, since a pinned step leaves it no chain of its own. */
export function bestOwn(study: Study, step: 1 | 2, model: string, fedBy?: string): StudyRun | undefined {
  const isOwn = (run: StudyRun): boolean => (fedBy === undefined ? isOwnChain(run) : run.earlier?.name === fedBy);
  return best(study, step, (run) => run.model === model && isOwn(run));
}
