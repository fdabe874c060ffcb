import { mean, pairs, sum } from "d3-array";
import type { Judged } from "./judgement.js";

/** Whether tumors with a confidence of 0.9 have their code and date right nine times in ten. */
export interface Reliability {
  bins: { from: number; to: number; tumors: number; confidence: number; right: number }[];
  /** Brier (1950): the mean squared distance of confidence from outcome. */
  brier: number;
  /** Naeini et al. (2015): the distance of a bin's confidence from its accuracy, weighted by its size. */
  expectedError: number;
}

const EDGES = [0, 0.5, 0.8, 0.9, 0.95, 1];

export function reliability(judged: Judged[]): Reliability | null {
  const tumors = judged.flatMap(({ result, annotation }) =>
    result.tumors.flatMap(({ confidence, icd10, firstDiagnosis }) => {
      if (confidence === null || annotation.optional.includes(icd10 ?? "")) return [];
      const right = annotation.tumors.some((label) => label.icd10 === icd10 && label.firstDiagnosis === firstDiagnosis);
      return [{ confidence, right: Number(right) }];
    }),
  );
  if (tumors.length === 0) return null;
  const bins = pairs(EDGES).flatMap(([from, to]) => {
    const own = tumors.filter(({ confidence }) => confidence >= from && (confidence < to || to === 1));
    const [confidence, right] = [mean(own, (one) => one.confidence), mean(own, (one) => one.right)];
    return confidence === undefined || right === undefined ? [] : [{ from, to, tumors: own.length, confidence, right }];
  });
  return {
    bins,
    brier: sum(tumors, ({ confidence, right }) => (confidence - right) ** 2) / tumors.length,
    expectedError: sum(bins, (bin) => bin.tumors * Math.abs(bin.confidence - bin.right)) / tumors.length,
  };
}
