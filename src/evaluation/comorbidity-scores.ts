// The set scores of von Rohrscheidt (2025): precision, recall and F1 of each document's codes, then averaged.
import { mean } from "d3-array";
import type { Comorbidity } from "../fields/comorbidity.js";
import type { Judged } from "./judgement.js";
import { clusterOf, estimate, type Share } from "./statistics.js";

/** The lengths to which codes are cut, without their full stop. */
const CODE_LENGTHS = { full: 5, four: 4, three: 3 } as const;

export interface SetScores {
  /** Means over the documents. A score that is undefined for a document counts as 0. */
  precision: Share;
  recall: Share;
  f1: Share;
  /** How many documents have an F1 of 0. */
  zeroF1: number;
  /** The mean number of codes in a result, and in a label. */
  meanSize: number;
  meanLabelSize: number;
}

export interface ComorbidityScores extends Record<keyof typeof CODE_LENGTHS, SetScores> {
  /** Those whose annotation has `comorbidities`. */
  documents: number;
  /** Of these, those with no code in label and result alike. The paper has none such, and its F1 for them is 0. */
  rightlyEmpty: number;
  /** Of all codes at three characters: how many are flagged, and how many of the others are right. */
  flagged: Share;
  unflaggedPrecision: Share;
}

/** Undefined unless comorbidities were both labelled and looked for. A failed document has found none. */
export function scoreComorbidities(judged: Judged[]): ComorbidityScores | undefined {
  const labelled = judged.flatMap(({ result, annotation: { comorbidities: labels } }, index) =>
    labels ? [{ labels, found: result.comorbidities ?? [], cluster: clusterOf(result.patient, index) }] : [],
  );
  if (labelled.length === 0 || !judged.some(({ result }) => result.comorbidities)) return undefined;
  const codesOf = (found: Comorbidity[]): string[] => found.map(({ icd10, icd10Full }) => icd10Full ?? icd10);
  const at = (length: number): SetScores => {
    const counts = labelled.map(({ cluster, labels, found }) => ({
      cluster,
      ...compare(codesOf(found), labels, length),
    }));
    const averaged = (score: (one: (typeof counts)[number]) => number): Share =>
      estimate(counts.map((one) => ({ cluster: one.cluster, count: score(one) || 0, of: 1 })));
    return {
      precision: averaged(({ right, given }) => right / given),
      recall: averaged(({ right, wanted }) => right / wanted),
      f1: averaged(({ right, given, wanted }) => (2 * right) / (given + wanted)),
      zeroF1: counts.filter(({ right }) => right === 0).length,
      meanSize: mean(counts, ({ given }) => given) ?? 0,
      meanLabelSize: mean(counts, ({ wanted }) => wanted) ?? 0,
    };
  };
  const sure = labelled.map(({ cluster, labels, found }) => ({
    ...{ cluster, all: compare(codesOf(found), labels, CODE_LENGTHS.three).given },
    ...compare(codesOf(found.filter(({ needsReview }) => !needsReview)), labels, CODE_LENGTHS.three),
  }));
  return {
    documents: labelled.length,
    rightlyEmpty: labelled.filter(({ labels, found }) => labels.length + found.length === 0).length,
    ...{ full: at(CODE_LENGTHS.full), four: at(CODE_LENGTHS.four), three: at(CODE_LENGTHS.three) },
    flagged: estimate(sure.map(({ cluster, all, given }) => ({ cluster, count: all - given, of: all }))),
    unflaggedPrecision: estimate(sure.map(({ cluster, right, given }) => ({ cluster, count: right, of: given }))),
  };
}

function compare(found: string[], labels: string[], length: number): Record<"right" | "given" | "wanted", number> {
  const cut = (codes: string[]): Set<string> => new Set(codes.map((code) => code.replace(".", "").slice(0, length)));
  const [given, wanted] = [cut(found), cut(labels)];
  return { right: [...given].filter((code) => wanted.has(code)).length, given: given.size, wanted: wanted.size };
}
