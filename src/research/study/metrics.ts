import { groups } from "d3-array";
import { clusterOf, type Tally } from "../../evaluation/statistics.js";
import type { Step } from "../../extraction/paper/variants.js";
import type { Annotation } from "../../fields/annotation.js";
import { isMetastasisCode } from "../../oncology/icd10.js";
import { annotatedCodes, type Item, NO_TUMOR, TUMOR, toItems } from "./items.js";
import type { Study, StudyRun } from "./study.js";

export interface Metric {
  title: string;
  denominator: string;
  /** What one snippet adds, from its items. A snippet without any adds nothing. */
  tally(items: Item[], annotation: Annotation): [count: number, of: number];
}

type Test = (item: Item) => boolean;

const usable: Test = ({ given }) => given !== null;
const right: Test = (item) => item.right;
const saysTumor: Test = ({ given }) => given === TUMOR;
const hasTumor: Test = (item) => usable(item) && item.expected === TUMOR;
const count = (items: Item[], test: Test): number => items.filter(test).length;

function share(title: string, denominator: string, counts: Test, among: Test = () => true): Metric {
  return { title, denominator, tally: (items) => [count(items.filter(among), counts), count(items, among)] };
}

const allFound = (items: Item[], annotation: Annotation): boolean =>
  annotatedCodes(annotation).every((code) => items.some(({ given }) => given === code));
const noneWrong = (items: Item[]): boolean => items.filter(usable).every(right);

/** By the authors' keys. */
export const METRICS: Record<Step, Record<string, Metric>> = {
  1: {
    p_correct_total: share("Accuracy", "all snippets", right),
    recall: share("Sensitivity", "snippets with a tumor and a usable answer", right, hasTumor),
    specificity: share(
      "Specificity",
      "snippets without a tumor, with a usable answer",
      right,
      (item) => usable(item) && item.expected === NO_TUMOR,
    ),
    precision: share("Precision", "snippets said to have a tumor", right, saysTumor),
    f1: {
      title: "F1",
      denominator: "usable answers",
      tally: (items) => [2 * count(items.filter(saysTumor), right), count(items, saysTumor) + count(items, hasTumor)],
    },
    p_na: share("Unusable", "all snippets", (item) => !usable(item)),
  },
  2: {
    p_snippets_correct: {
      title: "Snippet correct",
      denominator: "snippets with a label from step 1",
      tally: (items, annotation) => [Number(allFound(items, annotation) && noneWrong(items)), 1],
    },
    p_all_diagnoses_found_in_snippets_with_diagnoses: {
      title: "All diagnoses found",
      denominator: "snippets with a label from step 1 and an annotated tumor",
      tally: (items, annotation) => (annotation.tumors.length > 0 ? [Number(allFound(items, annotation)), 1] : [0, 0]),
    },
    p_no_other_diagnoses_found_for_snippet: {
      title: "No incorrect diagnosis",
      denominator: "snippets with a label from step 1",
      tally: (items) => [Number(noneWrong(items)), 1],
    },
    p_potentially_correct_diagnoses: share("Code annotated", "labels with a usable code", right, usable),
    p_C77_79: share("C77 to C79", "labels from step 1", ({ code }) => isMetastasisCode(code ?? "")),
    p_na: share("Unusable", "labels from step 1", (item) => !usable(item)),
  },
  3: {
    p_correct_total: share("Accuracy", "labels whose code from step 2 is annotated (verify: codes)", right),
    p_correct: share("Accuracy of usable answers", "such labels with a usable answer", right, usable),
    p_na: share("Unusable", "labels whose code from step 2 is annotated (verify: codes)", (item) => !usable(item)),
  },
};

/** The figure by which a step's best run is chosen. */
export const HEADLINE: Record<Step, string> = { 1: "p_correct_total", 2: "p_snippets_correct", 3: "p_correct_total" };

export interface SnippetTally extends Tally {
  snippet: number;
  items: Item[];
}

export function tallies(study: Study, run: StudyRun, key: string, items = toItems(run, study)): SnippetTally[] {
  const metric = METRICS[run.step][key];
  return groups(items, (item) => item.snippet).flatMap(([snippet, own]) => {
    const document = study.snippets[snippet];
    if (!document || !metric) return [];
    const [count, of] = metric.tally(own, document.annotation);
    return [{ snippet, items: own, cluster: clusterOf(document.source.patient, snippet), count, of }];
  });
}
