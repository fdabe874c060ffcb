import { bisectLeft, bisectRight, quantileSorted, range, rollups, sort, sum } from "d3-array";
import { randomLcg } from "d3-random";

/** What one document adds to a ratio. The documents of a cluster, a patient, are not independent. */
export interface Tally {
  cluster: string;
  count: number;
  of: number;
}

export type Interval = [low: number, high: number];

export interface Share {
  /** Null where `of` is 0. */
  value: number | null;
  count: number;
  of: number;
  /** 95%; null where there are too few patients for one. */
  interval: Interval | null;
}

/** Below this many clusters, a percentile bootstrap is far too narrow. */
export const FEWEST_CLUSTERS = 10;
const RESAMPLES = 2000;
const SEED = 2025;
const TAIL = 0.025;

/** A document without a patient is a cluster of its own. */
export function clusterOf(patient: string | null, index: number): string {
  return patient === null ? `document ${index}` : `patient ${patient}`;
}

export function ratio(tallies: Tally[]): number | null {
  const of = sum(tallies, (tally) => tally.of);
  return of > 0 ? sum(tallies, (tally) => tally.count) / of : null;
}

/**
 * A ratio with a percentile bootstrap over whole clusters (Field and Welsh 2007). `least` is -1 for the
 * difference of two shares.
 */
export function estimate(tallies: Tally[], least: 0 | -1 = 0): Share {
  const clusters = rollups(
    tallies,
    (group) => ({ count: sum(group, ({ count }) => count), of: sum(group, ({ of }) => of) }),
    ({ cluster }) => cluster,
  )
    .map(([, totals]) => totals)
    .filter(({ of }) => of > 0)
    // Sorted, so that the order of the documents does not move the interval.
    .sort((a, b) => a.of - b.of || a.count - b.count);
  const value = ratio(tallies);
  const share = { value, count: sum(clusters, ({ count }) => count), of: sum(clusters, ({ of }) => of) };
  if (value === null || clusters.length < FEWEST_CLUSTERS) return { ...share, interval: null };

  const random = randomLcg(SEED);
  const draws = Array.from({ length: RESAMPLES }, () => {
    let [count, of] = [0, 0];
    for (const _ of clusters) {
      const drawn = clusters[Math.floor(random() * clusters.length)];
      count += drawn?.count ?? 0;
      of += drawn?.of ?? 0;
    }
    return count / of;
  }).sort((a, b) => a - b);
  const [low = value, high = value] = [TAIL, 1 - TAIL].map((p) => quantileSorted(draws, p));
  // Where nearly all clusters agree, the bootstrap sees too little uncertainty. So the interval is at least as wide
  // as the exact (Clopper-Pearson) bound on the share of clusters that could differ although none was seen to.
  const unseen = 1 - TAIL ** (1 / clusters.length);
  return {
    ...share,
    interval: [Math.min(low, value - unseen * (value - least)), Math.max(high, value + unseen * (1 - value))],
  };
}

/** A minus B for the shares of two separate groups, with an interval made from theirs (Newcombe 1998). */
export function shareDifference(a: Share, b: Share): Pick<Share, "value" | "interval"> {
  if (a.value === null || b.value === null) return { value: null, interval: null };
  const value = a.value - b.value;
  if (!a.interval || !b.interval) return { value, interval: null };
  const below = Math.hypot(a.value - a.interval[0], b.interval[1] - b.value);
  const above = Math.hypot(a.interval[1] - a.value, b.value - b.interval[0]);
  return { value, interval: [value - below, value + above] };
}

/** The chance that a positive scores above a negative, with a tie counting half. Null where either kind is missing. */
export function auroc(scored: { score: number; positive: boolean }[]): number | null {
  const scores = (kind: boolean): number[] =>
    scored.filter(({ positive }) => positive === kind).map(({ score }) => score);
  const [positives, negatives] = [scores(true), scores(false).sort((a, b) => a - b)];
  const pairs = positives.length * negatives.length;
  if (pairs === 0) return null;
  return sum(positives, (score) => bisectLeft(negatives, score) + bisectRight(negatives, score)) / (2 * pairs);
}

/** The two-sided exact test of McNemar (1947), from the counts of the two kinds of discordant pair. */
export function mcNemar(onlyA: number, onlyB: number): number {
  const pairs = onlyA + onlyB;
  let logTerm = -pairs * Math.LN2;
  let tail = Math.exp(logTerm);
  for (let k = 1; k <= Math.min(onlyA, onlyB); k++) {
    logTerm += Math.log((pairs - k + 1) / k);
    tail += Math.exp(logTerm);
  }
  return Math.min(1, 2 * tail);
}

/** Holm's (1979) correction of p-values for their number, in their order. */
export function holm(values: number[]): number[] {
  const corrected = [...values];
  let least = 0;
  for (const [place, at] of sort(range(values.length), (index) => values[index]).entries()) {
    least = Math.max(least, Math.min(1, (values.length - place) * (values[at] ?? 1)));
    corrected[at] = least;
  }
  return corrected;
}

/**
 * Widens a difference's interval so that `count` of them hold together at 95% (Bonferroni). Both arms grow as a normal
 * interval's would, since the resamples are too few to read such small tails from.
 */
export function widenedFor(count: number, difference: Share): Share {
  const { value, interval } = difference;
  if (value === null || !interval) return difference;
  const factor = normalQuantile(TAIL / count) / normalQuantile(TAIL);
  const stretch = (bound: number): number => value + factor * (bound - value);
  return { ...difference, interval: [Math.max(-1, stretch(interval[0])), Math.min(1, stretch(interval[1]))] };
}

/** The z with this upper tail, to within 0.0005 (Abramowitz and Stegun, 26.2.23). */
function normalQuantile(tail: number): number {
  const t = Math.sqrt(-2 * Math.log(tail));
  return t - (2.515517 + 0.802853 * t + 0.010328 * t ** 2) / (1 + 1.432788 * t + 0.189269 * t ** 2 + 0.001308 * t ** 3);
}

export function formatInterval(interval: Interval | null, format: (value: number) => string): string {
  return interval ? `${format(interval[0])} to ${format(interval[1])}` : "too few patients";
}
