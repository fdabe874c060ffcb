import { SCORED, type ScoredKey } from "../fields/annotation.js";
import { byKey } from "../fields/values.js";
import { type Judged, type Judgement, judge, judgeDetail } from "./judgement.js";
import { type Reliability, reliability } from "./reliability.js";
import { clusterOf, estimate, type Share } from "./statistics.js";

type CodeScores = Record<"precision" | "recall" | "f1", Share>;

export interface Scores {
  documents: number;
  /** The units of the bootstrap: patients, and documents that have none. */
  patients: number;
  failed: number;
  /** Over all documents, failed ones included. */
  fullyRight: Share;
  steps: { diagnoses: Share; codes: Share; dates: Share };
  review: {
    flagged: Share;
    /** Fully right, of the documents that are not flagged. */
    unflaggedRight: Share;
    /** Unflagged documents that lack an annotated malignant tumor's code. */
    silentMisses: number;
  };
  /** Right, of the found tumors whose label states it; the terminal code, of those that were given one. */
  details: Record<ScoredKey, Share>;
  /** Null where no tumor has a confidence. */
  calibration: Reliability | null;
  /** Over the distinct codes of each document. */
  codes: CodeScores;
  byCode: ({ code: string; found: number; missed: number; wrong: number } & CodeScores)[];
}

type Count = (judgement: Judgement & Judged) => [count: number, of: number];

export function score(judged: Judged[]): Scores {
  const all = judged.map((item, index) => ({
    cluster: clusterOf(item.result.patient, index),
    ...item,
    ...judge(item),
  }));
  const share = (tally: Count): Share =>
    estimate(
      all.map((judgement) => {
        const [count, of] = tally(judgement);
        return { cluster: judgement.cluster, count, of };
      }),
    );
  const codeScores = (counts: (code: string) => boolean): CodeScores => {
    const n = (codes: string[]): number => codes.filter(counts).length;
    return {
      precision: share(({ found, wrong }) => [n(found), n(found) + n(wrong)]),
      recall: share(({ found, missed }) => [n(found), n(found) + n(missed)]),
      f1: share(({ found, missed, wrong }) => [2 * n(found), 2 * n(found) + n(missed) + n(wrong)]),
    };
  };
  const codes = [...new Set(all.flatMap(({ found, missed, wrong }) => [...found, ...missed, ...wrong]))].sort();
  return {
    documents: judged.length,
    patients: new Set(all.map(({ cluster }) => cluster)).size,
    failed: judged.filter(({ result }) => result.status === "failed").length,
    fullyRight: share(({ fullyRight }) => [Number(fullyRight), 1]),
    steps: {
      diagnoses: share(({ presenceRight }) => [Number(presenceRight), 1]),
      codes: share(({ codesRight }) => [Number(codesRight), 1]),
      dates: share(({ datesRight }) => [datesRight.filter(Boolean).length, datesRight.length]),
    },
    review: {
      flagged: share(({ result }) => [Number(result.needsReview), 1]),
      unflaggedRight: share(({ result, fullyRight }) => (result.needsReview ? [0, 0] : [Number(fullyRight), 1])),
      silentMisses: all.filter(
        ({ result, missed }) => !result.needsReview && missed.some((code) => code.startsWith("C")),
      ).length,
    },
    details: byKey(SCORED, (key) => share((one) => tallyDetail(one, key))),
    calibration: reliability(judged),
    codes: codeScores(() => true),
    byCode: codes.map((code) => {
      const scores = codeScores((other) => other === code);
      const found = scores.recall.count;
      return { code, found, missed: scores.recall.of - found, wrong: scores.precision.of - found, ...scores };
    }),
  };
}

/** How many of a document's found tumors have this detail as their label states it, and of how many. */
function tallyDetail(one: Judged, name: ScoredKey): [count: number, of: number] {
  const outcomes = judgeDetail(one, name);
  return [outcomes.filter(({ right }) => right).length, outcomes.length];
}
