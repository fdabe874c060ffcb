import { estimate, type Share } from "../../evaluation/statistics.js";
import { type StoreOptions, withStore } from "../../store/open.js";
import { inGridOrder } from "./best.js";
import { HEADLINE, METRICS, tallies } from "./metrics.js";
import type { StudyChoice } from "./report-and-exchange.js";
import { loadStudy, outlineStudies, type StudyOutline } from "./stored.js";
import type { StudyRun } from "./study.js";

export interface ListedRun extends Pick<StudyRun, "name" | "step" | "model" | "variant"> {
  study: number;
  /** The title of its step's headline figure, and that figure. */
  measure: string;
  share: Share;
}

export function listStudies(options: StoreOptions = {}): StudyOutline[] {
  return withStore(options, outlineStudies);
}

export function listStudyRuns(options: StudyChoice = {}): ListedRun[] {
  const study = withStore(options, (store) => loadStudy(store, options.study));
  return study.runs.toSorted(inGridOrder).map((run) => {
    const { name, step, model, variant } = run;
    const [measure, share] = [
      METRICS[step][HEADLINE[step]]?.title ?? "",
      estimate(tallies(study, run, HEADLINE[step])),
    ];
    return { study: study.id, name, step, model, variant, measure, share };
  });
}
