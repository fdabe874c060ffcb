// The results of `rules` and `guided`, put into the study's three steps so that its own scoring applies to them.
import { group } from "d3-array";
import { UsageError } from "../../errors.js";
import { type Answered, judge } from "../../evaluation/judgement.js";
import { modelsOf, techniquesOf, usesSetting } from "../../evaluation/run-names.js";
import { clusterOf, type Tally } from "../../evaluation/statistics.js";
import { STEPS, type Step } from "../../extraction/paper/variants.js";
import type { DocumentResult } from "../../fields/result.js";
import { hashJson, sha256 } from "../../files/hash.js";
import { resultsOfRun } from "../../store/results.js";
import { type RunSummary, summariseRun, summariseRuns } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { MODEL_ALONE, modelAlone } from "../model-alone.js";
import type { Row, Study, StudyRun } from "./study.js";

/** One stored run's answers to all of a study's snippets. */
export interface MethodRow {
  run: number;
  /** One a step. Its `model` names the method, and its `variant` the options. */
  steps: StudyRun[];
  endToEnd: Tally[];
}

/**
 * The runs that are named, or else the latest evaluation of each method, model and set of options that has read all
 * the snippets. An uncalibrated `guided` gives a second row, for its model alone.
 */
export function methodRows(store: Store, study: Study, named?: number[]): MethodRow[] {
  const runs =
    named?.map((id) => summariseRun(store, id)) ??
    summariseRuns(store).filter(
      ({ command, method, documents }) =>
        command === "evaluate" && method !== "paper" && documents >= study.snippets.length,
    );
  const rows = new Map<string | number, MethodRow[]>();
  for (const run of runs) {
    const results = resultsFor(store, study, run);
    if (!results && named) {
      throw new UsageError(
        `Run ${run.id} has not read all the snippets of study ${study.id}. Name a run of \`evaluate\` on its data.`,
      );
    }
    if (!results) continue;
    const models = modelsOf(run);
    const method = models.length > 0 ? `${run.method} with ${models.join(" and ")}` : run.method;
    const row = (answers: Answered[], ...traits: string[]): MethodRow =>
      toRow(study, run.id, method, [`run ${run.id}`, ...techniquesOf(run), ...traits].join(", "), answers);
    const hasOwnReading = run.method === "guided" && !usesSetting(run, "calibration");
    rows.set(named ? run.id : hashJson([method, run.promptHash, run.settings]), [
      row(results),
      ...(hasOwnReading ? [row(results.map(modelAlone), MODEL_ALONE)] : []),
    ]);
  }
  return [...rows.values()].flat();
}

/** In the snippets' order; null if one is lacking. Equal texts are paired in their order. */
function resultsFor(store: Store, { snippets }: Study, run: RunSummary): DocumentResult[] | null {
  const byText = group(resultsOfRun(store, run.id), ({ contentHash }) => contentHash);
  const results = snippets.flatMap(({ text }) => byText.get(sha256(text))?.shift()?.result ?? []);
  return results.length === snippets.length ? results : null;
}

function toRow({ snippets }: Study, run: number, model: string, variant: string, results: Answered[]): MethodRow {
  const tumors = results.flatMap((result, snippet) => result.tumors.map((tumor) => ({ snippet, ...tumor })));
  // An empty answer is what the study's parsers take for unusable.
  const rows: Record<Step, Omit<Row, "query">[]> = {
    1: results.map(({ status, tumors }, snippet) => ({
      snippet,
      answer: status === "done" || tumors.length > 0 ? JSON.stringify(tumors.map(({ icd10 }) => icd10 ?? "?")) : "",
    })),
    2: tumors.map(({ snippet, icd10 }) => ({ snippet, answer: icd10 ?? "" })),
    3: tumors.map(({ snippet, icd10, firstDiagnosis }) => ({
      snippet,
      codeAnswer: icd10 ?? "",
      answer: firstDiagnosis ?? "Nein",
    })),
  };
  return {
    run,
    steps: STEPS.map((step) => ({
      ...{ name: `${model} (${variant})`, step, model, variant, earlier: null, identity: null },
      rows: rows[step].map((row) => ({ ...row, query: null })),
    })),
    endToEnd: snippets.flatMap(({ source, annotation }, snippet) => {
      const result = results[snippet];
      if (!result) return [];
      return {
        cluster: clusterOf(source.patient, snippet),
        count: Number(judge({ result, annotation }).fullyRight),
        of: 1,
      };
    }),
  };
}
