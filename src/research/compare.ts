import { TumordokuError, UsageError } from "../errors.js";
import { type Comparison, compare, type JudgedRun } from "../evaluation/comparison.js";
import { describeResult, describeTumors, judge } from "../evaluation/judgement.js";
import { type Ranking, rank } from "../evaluation/ranking.js";
import { nameRun, usesSetting } from "../evaluation/run-names.js";
import { clusterOf } from "../evaluation/statistics.js";
import { sha256 } from "../files/hash.js";
import { withStore } from "../store/open.js";
import { resultsOfRun } from "../store/results.js";
import { type RunSummary, summariseRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { MODEL_ALONE, modelAlone } from "./model-alone.js";
import { endToEnd } from "./study/end-to-end.js";
import { listStudies } from "./study/list.js";
import { HEADLINE, METRICS, tallies } from "./study/metrics.js";
import type { StudyChoice } from "./study/report-and-exchange.js";
import { loadStudy, studyIds } from "./study/stored.js";
import type { Study } from "./study/study.js";

export interface CompareOptions extends StudyChoice {
  /** Judge what each model read by itself. Under `guided` the results hide that, since the rules' values stand. */
  modelAlone?: boolean;
}

const FULLY_RIGHT = "Documents fully right";

type StudyLoader = (id: number) => Study;

/** A run is a number from `listRuns`, or the name of a study run. */
export function compareRuns(a: number | string, b: number | string, options: CompareOptions = {}): Comparison {
  const [first, second] = judgeRuns([String(a), String(b)], options);
  const comparison = first && second && compare(first, second);
  if (comparison?.documents) return comparison;
  throw nothingShared([a, b]);
}

/** Ranks any number of runs. One that is named twice counts once. */
export function rankRuns(runs: (number | string)[], options: CompareOptions = {}): Ranking {
  const distinct = [...new Set(expandRuns(runs.map(String), options))];
  if (distinct.length < 2) throw new UsageError("Name at least two runs. `tumordoku runs` lists them.");
  const ranking = rank(judgeRuns(distinct, options));
  if (ranking.documents > 0) return ranking;
  throw nothingShared(distinct);
}

/** A name with `*` stands for the study's runs that it matches. */
export function expandRuns(runs: string[], options: StudyChoice): string[] {
  return runs.flatMap((run) => {
    if (!run.includes("*")) return run;
    const pattern = new RegExp(`^${run.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`);
    const study = listStudies(options).find(({ id, current }) => (options.study ? id === options.study : current));
    const matches = study?.runs.filter((name) => pattern.test(name)) ?? [];
    if (matches.length > 0) return matches;
    throw new TumordokuError(`No run of the study matches ${run}. \`tumordoku runs\` lists them.`);
  });
}

function nothingShared(runs: (number | string)[]): TumordokuError {
  return new TumordokuError(
    `The runs ${runs.join(", ")} have no document in common. Run them over the same documents.`,
  );
}

function judgeRuns(runs: string[], options: CompareOptions): JudgedRun[] {
  const judged = withStore(options, (store) => {
    const studies: Study[] = [];
    const load: StudyLoader = (id) => (studies[id] ??= loadStudy(store, id));
    return runs.map((run) =>
      numbered(/^\d+$/.test(run) ? storedRun(store, run, options) : studyRun(store, run, options.study, load)),
    );
  });
  const other = judged.findIndex(({ measure }) => measure !== judged[0]?.measure);
  if (other < 0) return judged;
  throw new TumordokuError(`${runs[0]} and ${runs[other]} answer different steps. Compare runs of one step.`);
}

/** Equal texts are paired in their order. */
function numbered(side: JudgedRun): JudgedRun {
  const seen = new Map<string, number>();
  const verdicts = side.verdicts.map((verdict) => {
    seen.set(verdict.key, (seen.get(verdict.key) ?? 0) + 1);
    return { ...verdict, key: `${verdict.key} ${seen.get(verdict.key)}` };
  });
  return { ...side, verdicts };
}

function storedRun(store: Store, id: string, options: CompareOptions): JudgedRun {
  const run = summariseRun(store, id);
  if (run.command === "study") {
    throw new TumordokuError(`Run ${id} is a model's whole grid. Name its runs, which \`tumordoku runs\` lists.`);
  }
  if (options.modelAlone) checkModelReadsAll(run);
  const verdicts = resultsOfRun(store, run.id).map(({ result, annotation, contentHash }, index) => {
    const answered = options.modelAlone ? modelAlone(result) : result;
    return {
      key: contentHash ?? result.source,
      id: result.id,
      cluster: clusterOf(result.patient, index),
      answer: describeResult(answered),
      expected: annotation && describeTumors(annotation.tumors),
      right: annotation && judge({ result: answered, annotation }).fullyRight,
    };
  });
  return { name: nameRun(run, ...(options.modelAlone ? [MODEL_ALONE] : [])), measure: FULLY_RIGHT, verdicts };
}

function checkModelReadsAll(run: RunSummary): void {
  if (run.method === "rules") throw new UsageError(`Run ${run.id} asked no model. Compare it without --model-alone.`);
  if (usesSetting(run, "calibration")) {
    throw new UsageError(
      `Run ${run.id} used a calibration, which spares the model questions, so --model-alone cannot judge it. ` +
        "Run it again with --no-calibration.",
    );
  }
}

/** Steps 1 and 2 are compared by their headline figure. Step 3 is compared end to end, since its labels differ. */
function studyRun(store: Store, name: string, studyId: number | undefined, load: StudyLoader): JudgedRun {
  for (const id of studyId === undefined ? studyIds(store) : [studyId]) {
    const study = load(id);
    const run = study.runs.find((other) => other.name === name);
    if (!run) continue;
    const key = HEADLINE[run.step];
    const scored =
      run.step === 3
        ? endToEnd(study, run)
        : tallies(study, run, key).map((tally) => ({
            ...tally,
            answer: [...new Set(tally.items.map(({ given }) => given ?? "NA"))].sort().join(", "),
          }));
    const verdicts = scored.flatMap(({ snippet, cluster, answer, count }) => {
      const document = study.snippets[snippet];
      if (!document) return [];
      const expected = describeTumors(document.annotation.tumors);
      return [{ key: sha256(document.text), id: document.source.id, cluster, answer, expected, right: count > 0 }];
    });
    return {
      name,
      measure: run.step === 3 ? FULLY_RIGHT : `Step ${run.step}: ${METRICS[run.step][key]?.title}`,
      verdicts,
    };
  }
  throw new TumordokuError(`${store.path} has no run ${name}. \`tumordoku runs\` lists them.`);
}
