// One scorer serves every choice that the rules make: each option has named signs, and each sign a fitted weight.
import { oncePerWord } from "../../text/remember.js";
import { cell, readTable } from "../../text/word-list.js";

/** Each has its weights in `data/weights/`, where it is explained. */
export const QUESTIONS = ["site", "detail", "side", "date", "tumor", "code"] as const;
export type Question = (typeof QUESTIONS)[number];

export interface Option {
  /** What choosing it says: a date, a side or a code. Null says "none" or "nobody". */
  value: string | null;
  signs: string[];
}

/** What a choice is about. Only the fitting looks at it, to tell from a document's labels which options are right. */
export interface Subject {
  code?: string;
  side?: string | undefined;
  key?: string;
  value?: string;
  named?: { start: number; end: number }[];
}

/** Gives each option's score. */
export type Scorer<Q = Question, S = Subject> = (question: Q, options: Option[], subject: S) => number[];

const weightsOf = oncePerWord(
  (question) => new Map(readTable(`weights/${question}`).map((row) => [cell(row, 0), Number(cell(row, 1))])),
);

export const shippedScorer: Scorer<string, unknown> = (question, options) => scoresBy(weightsOf(question), options);

export function scoresBy(weights: ReadonlyMap<string, number>, options: Option[]): number[] {
  return options.map(({ signs }) => {
    // A sign counts once. Most have no weight, and need not be remembered.
    const counted = new Set<string>();
    let score = 0;
    for (const sign of signs) {
      const weight = weights.get(sign);
      if (weight === undefined || counted.has(sign)) continue;
      counted.add(sign);
      score += weight;
    }
    return score;
  });
}

/** The names of the signs that hold. */
export function holding(signs: Record<string, boolean>): string[] {
  return Object.keys(signs).filter((sign) => signs[sign]);
}

export function chancesOf(scores: number[]): number[] {
  const best = scores.reduce((most, score) => Math.max(most, score));
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, one) => sum + one);
  return odds.map((one) => one / total);
}

export type Ranked<T> = T & { chance: number };

/** The best option for each value, with the chance of all options that have that value. The likeliest comes first. */
export function rank<T extends Option, Q = Question, S = Subject>(
  scorer: Scorer<Q, S>,
  question: NoInfer<Q>,
  options: [T, ...T[]],
  subject: NoInfer<S>,
): [Ranked<T>, ...Ranked<T>[]] {
  const chances = chancesOf(scorer(question, options, subject));
  const byValue = new Map<string | null, Ranked<T>>();
  for (const option of options
    .map((one, at) => ({ ...one, chance: chances[at] ?? 0 }))
    .sort((a, b) => b.chance - a.chance)) {
    const best = byValue.get(option.value);
    if (best) best.chance += option.chance;
    else byValue.set(option.value, option);
  }
  return [...byValue.values()].sort((a, b) => b.chance - a.chance) as [Ranked<T>, ...Ranked<T>[]];
}

/** The chance that the answer to a yes-or-no question is yes. */
export function chanceOfYes<Q, S>(
  scorer: Scorer<Q, S>,
  question: NoInfer<Q>,
  signs: string[],
  subject: NoInfer<S>,
): number {
  const options = [
    { value: "yes", signs: ["always", ...signs] },
    { value: null, signs: [] },
  ];
  return chancesOf(scorer(question, options, subject))[0] ?? 0;
}
