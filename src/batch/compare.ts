import { TumordokuError } from "../errors.js";
import { type Comparison, compare, type Side } from "../evaluation/comparison.js";
import { describeTumors, judge } from "../evaluation/judgement.js";
import { clusterOf } from "../evaluation/statistics.js";
import { sha256 } from "../hash.js";
import { resultsOfRun } from "../store/results.js";
import { summariseRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { listStudies, loadStudy } from "../store/studies.js";
import { endToEnd } from "../study/end-to-end.js";
import { HEADLINE, METRICS, tallies } from "../study/metrics.js";
import { withStore } from "./session.js";
import type { StudyChoice } from "./stored-studies.js";

const FULLY_RIGHT = "Documents fully right";

/** A run is a number from `listRuns`, or the name of a study run. */
export function compareRuns(a: number | string, b: number | string, options: StudyChoice = {}): Comparison {
  return withStore(options, (store) => {
    const load = (run: string): Side =>
      /^\d+$/.test(run) ? storedSide(store, run) : studySide(store, run, options.study);
    const [first, second] = [numbered(load(String(a))), numbered(load(String(b)))];
    if (first.measure !== second.measure) {
      throw new TumordokuError(`${a} and ${b} answer different steps. Compare two runs of one step.`);
    }
    const comparison = compare(first, second);
    if (comparison.documents > 0) return comparison;
    throw new TumordokuError(`The runs ${a} and ${b} have no document in common. Run both over the same documents.`);
  });
}

/** Equal texts are paired in their order. */
function numbered(side: Side): Side {
  const seen = new Map<string, number>();
  const verdicts = side.verdicts.map((verdict) => {
    seen.set(verdict.key, (seen.get(verdict.key) ?? 0) + 1);
    return { ...verdict, key: `${verdict.key} ${seen.get(verdict.key)}` };
  });
  return { ...side, verdicts };
}

function storedSide(store: Store, id: string): Side {
  const run = summariseRun(store, id);
  if (run.command === "study") {
    throw new TumordokuError(
      `Run ${id} is a model's whole grid. Name one of the runs that \`study report --json\` lists.`,
    );
  }
  const verdicts = resultsOfRun(store, run.id).map(({ result, annotation, contentHash }, index) => ({
    key: contentHash ?? result.source,
    id: result.id,
    cluster: clusterOf(result.patient, index),
    answer: result.status === "done" || result.tumors.length > 0 ? describeTumors(result.tumors) : result.status,
    expected: annotation && describeTumors(annotation.tumors),
    right: annotation && judge({ result, annotation }).fullyRight,
  }));
  const models = [run.models ?? run.model ?? []].flat().map(({ name }) => name);
  const traits = [run.method, ...models, run.settings.memory && "memory"];
  return {
    name: `${id} (${traits.filter(Boolean).join(", ")})`,
    measure: FULLY_RIGHT,
    verdicts,
  };
}

/** Steps 1 and 2 are compared by their headline figure. Step 3 is compared end to end, since its labels differ. */
function studySide(store: Store, name: string, studyId: number | undefined): Side {
  for (const id of studyId === undefined ? listStudies(store) : [studyId]) {
    const study = loadStudy(store, id);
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
  throw new TumordokuError(
    `${store.path} has no run ${name}. \`tumordoku runs\` and \`study report --json\` list them.`,
  );
}
