import { descending, groups, sort } from "d3-array";
import { compare, isClear, type JudgedDocument, type JudgedRun } from "./comparison.js";
import { estimate, holm, type Share, widenedFor } from "./statistics.js";

export interface RankedRun {
  /** A letter, by which pairs and disagreements name it. */
  key: string;
  name: string;
  /** Equal shares have one rank. Both are null without annotations. */
  rank: number | null;
  share: Share | null;
}

export interface RankedPair {
  /** `a` is ranked first. */
  a: string;
  b: string;
  /** A minus B. The intervals of all pairs hold together at 95%. */
  lead: Share;
  onlyA: number;
  onlyB: number;
  /** McNemar's exact test, by itself and corrected for the number of pairs. */
  p: number;
  correctedP: number;
  /** Whether both the corrected interval and the corrected test show the lead. */
  clear: boolean;
}

export interface Ranking {
  measure: string;
  /** The documents that all runs have, and those that only some have. */
  documents: number;
  unpaired: number;
  /** The best first. */
  runs: RankedRun[];
  /** Empty without annotations. */
  pairs: RankedPair[];
  /** How many documents every run gets right, and how many none does. */
  allRight: number;
  noneRight: number;
  disagreements: {
    id: string;
    expected: string | null;
    /** The commonest first. */
    answers: { answer: string; right: boolean | null; runs: string[] }[];
  }[];
}

/** Judges all runs on the documents that they share, so that none gains by lacking the hard ones. */
export function rank(given: JudgedRun[]): Ranking {
  const byDocument = groups(
    given.flatMap(({ verdicts }) => verdicts),
    ({ key }) => key,
  ).map(([, verdicts]) => verdicts);
  const shared = byDocument.filter((verdicts) => verdicts.length === given.length);
  const judged = shared.filter((verdicts) => verdicts.every(({ right }) => right !== null));
  const scored = given.map((run, at) => {
    // One run's patients serve for all, so that every pair is resampled alike.
    const verdicts = judged.flatMap((all) => (all[0] && all[at] ? { ...all[at], cluster: all[0].cluster } : []));
    const share = estimate(verdicts.map(({ cluster, right }) => ({ cluster, count: Number(right), of: 1 })));
    return { ...run, verdicts, at, share };
  });
  const ranked = sort(scored, (a, b) => descending(a.share.count, b.share.count)).map((run, place) => ({
    ...run,
    key: letterOf(place),
  }));
  const answersOf = (verdicts: JudgedDocument[]): Ranking["disagreements"][number]["answers"] =>
    groups(ranked, ({ at }) => `${verdicts[at]?.answer} ${judged.length > 0 && verdicts[at]?.right}`)
      .map(([, runs]) => {
        const { answer = "", right = null } = verdicts[runs[0]?.at ?? 0] ?? {};
        return { answer, right, runs: runs.map(({ key }) => key) };
      })
      .sort((a, b) => b.runs.length - a.runs.length);
  return {
    measure: given[0]?.measure ?? "",
    documents: shared.length,
    unpaired: byDocument.length - shared.length,
    runs: ranked.map(({ key, name, share }) =>
      judged.length > 0
        ? { key, name, rank: 1 + ranked.findIndex((other) => other.share.count === share.count), share }
        : { key, name, rank: null, share: null },
    ),
    pairs: comparePairs(ranked),
    allRight: judged.filter((verdicts) => verdicts.every(({ right }) => right)).length,
    noneRight: judged.filter((verdicts) => verdicts.every(({ right }) => !right)).length,
    disagreements: shared
      .map((verdicts) => ({
        id: verdicts[0]?.id ?? "",
        expected: verdicts.find(({ expected }) => expected !== null)?.expected ?? null,
        answers: answersOf(verdicts),
      }))
      .filter(({ answers }) => answers.length > 1),
  };
}

function comparePairs(ranked: (JudgedRun & { key: string })[]): RankedPair[] {
  const tested = ranked.flatMap((first, place) =>
    ranked.slice(place + 1).flatMap((second) => {
      // `compare` takes its first run from its second.
      const { accuracy } = compare(second, first);
      return accuracy ? [{ a: first.key, b: second.key, accuracy }] : [];
    }),
  );
  const corrected = holm(tested.map(({ accuracy }) => accuracy.p));
  return tested.map(({ a, b, accuracy: { difference, onlyA: onlyB, onlyB: onlyA, p } }, at) => {
    const [lead, correctedP] = [widenedFor(tested.length, difference), corrected[at] ?? 1];
    return { a, b, lead, onlyA, onlyB, p, correctedP, clear: isClear({ difference: lead, p: correctedP }) };
  });
}

/** A to Z, then AA, as a spreadsheet names its columns. */
function letterOf(place: number): string {
  return (place < 26 ? "" : letterOf(Math.floor(place / 26) - 1)) + String.fromCharCode(65 + (place % 26));
}
