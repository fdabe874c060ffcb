import { TumordokuError, UsageError } from "../errors.js";
import { type Comparison, compare, type JudgedRun } from "../evaluation/comparison.js";
import { describeTumors, judge } from "../evaluation/judgement.js";
import { clusterOf } from "../evaluation/statistics.js";
import { sha256 } from "../files/hash.js";
import { withStore } from "../store/open.js";
import { resultsOfRun } from "../store/results.js";
import { type RunSummary, summariseRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { endToEnd } from "./study/end-to-end.js";
import { HEADLINE, METRICS, tallies } from "./study/metrics.js";
import type { StudyChoice } from "./study/report-and-exchange.js";
import { listStudies, loadStudy } from "./study/stored.js";

export interface CompareOptions extends StudyChoice {
  /** Judge what each model read by itself. Under `guided` the results hide that, since the rules' values stand. */
  modelAlone?: boolean;
}

const FULLY_RIGHT = "Documents fully right";

/** A run is a number from `listRuns`, or the name of a study run. */
export function compareRuns(a: number | string, b: number | string, options: CompareOptions = {}): Comparison {
  return withStore(options, (store) => {
    const load = (run: string): JudgedRun =>
      /^\d+$/.test(run) ? storedRun(store, run, options) : studyRun(store, run, options.study);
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
function numbered(side: JudgedRun): JudgedRun {
  const seen = new Map<string, number>();
  const verdicts = side.verdicts.map((verdict) => {
    seen.set(verdict.key, (seen.get(verdict.key) ?? 0) + 1);
    return { ...verdict, key: `${verdict.key} ${seen.get(verdict.key)}` };
  });
  return { ...side, verdicts };
}

function storedRun(store: Store, id: string, { modelAlone }: CompareOptions): JudgedRun {
  const run = summariseRun(store, id);
  if (run.command === "study") {
    throw new TumordokuError(
      `Run ${id} is a model's whole grid. Name one of the runs that \`study report --json\` lists.`,
    );
  }
  if (modelAlone) checkModelReadsAll(run);
  const verdicts = resultsOfRun(store, run.id).map(({ result, annotation, contentHash }, index) => {
    const { status } = result;
    const found = [...result.tumors, ...result.setAside];
    const tumors = modelAlone ? found.flatMap(({ readings }) => readings?.model ?? []) : result.tumors;
    return {
      key: contentHash ?? result.source,
      id: result.id,
      cluster: clusterOf(result.patient, index),
      answer: status === "done" || tumors.length > 0 ? describeTumors(tumors) : status,
      expected: annotation && describeTumors(annotation.tumors),
      right: annotation && judge({ result: { status, tumors }, annotation }).fullyRight,
    };
  });
  const models = [run.models ?? run.model ?? []].flat().map(({ name }) => name);
  const techniques = ["memory", "reason", "reflect"].filter((name) => uses(run, name));
  const traits = [run.method, ...models, ...techniques, ...(modelAlone ? ["the model alone"] : [])];
  return { name: `${id} (${traits.join(", ")})`, measure: FULLY_RIGHT, verdicts };
}

/** Where several models took turns, each has settings of its own. */
function uses({ settings }: RunSummary, setting: string): boolean {
  const turns = (settings.turns ?? []) as RunSummary["settings"][];
  return [settings, ...turns].some((own) => own[setting]);
}

function checkModelReadsAll(run: RunSummary): void {
  if (run.method === "rules") throw new UsageError(`Run ${run.id} asked no model. Compare it without --model-alone.`);
  if (uses(run, "calibration")) {
    throw new UsageError(
      `Run ${run.id} used a calibration, which spares the model questions, so --model-alone cannot judge it. ` +
        "Run it again with --no-calibration.",
    );
  }
}

/** Steps 1 and 2 are compared by their headline figure. Step 3 is compared end to end, since its labels differ. */
function studyRun(store: Store, name: string, studyId: number | undefined): JudgedRun {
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
