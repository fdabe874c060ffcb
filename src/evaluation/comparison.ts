import { estimate, mcNemar, type Share } from "./statistics.js";

/** What a run says of one document. */
export interface JudgedDocument {
  /** Equal for the same document in any run. */
  key: string;
  id: string;
  cluster: string;
  answer: string;
  /** Null where the document has no annotation. */
  expected: string | null;
  right: boolean | null;
}

export interface JudgedRun {
  name: string;
  /** What "right" means for this run. */
  measure: string;
  verdicts: JudgedDocument[];
}

export interface Comparison {
  runs: [string, string];
  measure: string;
  /** The documents that both runs have, and those that only one has. */
  documents: number;
  unpaired: number;
  /** Null without annotations. */
  accuracy: {
    a: Share;
    b: Share;
    /** B minus A. */
    difference: Share;
    onlyA: number;
    onlyB: number;
    /** McNemar's exact test. */
    p: number;
  } | null;
  disagreements: { id: string; a: string; b: string; expected: string | null; right: "a" | "b" | "both" | null }[];
}

/** Whether the difference is more than noise. The interval alone is too narrow where only a few answers differ. */
export function isClear({ difference: { interval }, p }: { difference: Share; p: number }): boolean {
  return interval !== null && interval[0] * interval[1] > 0 && p < 0.05;
}

export function compare(a: JudgedRun, b: JudgedRun): Comparison {
  const others = new Map(b.verdicts.map((verdict) => [verdict.key, verdict]));
  const pairs = a.verdicts.flatMap((first) => {
    const second = others.get(first.key);
    return second ? [{ first, second }] : [];
  });

  type Pair = (typeof pairs)[number];
  const isJudged = ({ first, second }: Pair): boolean => first.right !== null && second.right !== null;
  const judged = pairs.filter(isJudged);
  const share = (count: (pair: Pair) => number, least?: -1): Share =>
    estimate(
      judged.map((pair) => ({ cluster: pair.first.cluster, count: count(pair), of: 1 })),
      least,
    );
  const gain = ({ first, second }: Pair): number => Number(second.right) - Number(first.right);
  const onlyA = judged.filter((pair) => gain(pair) < 0).length;
  const onlyB = judged.filter((pair) => gain(pair) > 0).length;
  return {
    runs: [a.name, b.name],
    measure: a.measure,
    documents: pairs.length,
    unpaired: a.verdicts.length + b.verdicts.length - 2 * pairs.length,
    accuracy:
      judged.length === 0
        ? null
        : {
            a: share(({ first }) => Number(first.right)),
            b: share(({ second }) => Number(second.right)),
            difference: share(gain, -1),
            onlyA,
            onlyB,
            p: mcNemar(onlyA, onlyB),
          },
    disagreements: pairs
      .filter((pair) => pair.first.answer !== pair.second.answer || (isJudged(pair) && gain(pair) !== 0))
      .map(({ first, second }) => ({
        id: first.id,
        a: first.answer,
        b: second.answer,
        expected: first.expected ?? second.expected,
        right: first.right ? (second.right ? "both" : "a") : second.right ? "b" : null,
      })),
  };
}
