import { extent, groups, median } from "d3-array";
import type { Cost } from "../../evaluation/bench.js";
import { auroc, estimate, type Share, shareDifference } from "../../evaluation/statistics.js";
import type { QuestionName } from "../../extraction/guided/prompts.js";
import { countRight, type Outcome, type Subject } from "./bench.js";
import { instructionOf, STEP_OF } from "./steps.js";
import type { Wordings } from "./wordings.js";

export interface Spread {
  best: number;
  median: number;
  worst: number;
  spread: number;
}

export interface Subgroup {
  name: string;
  /** Over all wordings. */
  accuracy: Share;
  /** Its accuracy minus that of the first subgroup, which is the largest. */
  gap: (Pick<Share, "value" | "interval"> & { byWording: number[] }) | null;
}

export interface QuestionSensitivity {
  step: number;
  question: QuestionName;
  documents: number;
  /** The first is the one in use. */
  wordings: { text: string; accuracy: Share; auroc: number | null }[];
  /** Null where the documents give nothing to ask. */
  accuracy: Spread | null;
  auroc: Spread | null;
  /** The documents whose answer depends on the wording, with the numbers (from 1) of the wordings that get all right. */
  flips: { id: string; rightWith: number[] }[];
  subgroups: Subgroup[];
}

export interface Sensitivity {
  by: string | null;
  models: { model: string; run: number; documents: number; cost: Cost; questions: QuestionSensitivity[] }[];
}

function accuracyOf(outcomes: Outcome[]): Share {
  return estimate(outcomes.map(({ subject, right }) => ({ cluster: subject.cluster, count: Number(right), of: 1 })));
}

/** `answers` holds, for each document, each wording's outcomes. */
export function summarise(
  { question, variants }: Wordings,
  answers: [Subject, Outcome[][]][],
  groupOf: (subject: Subject) => string | null,
): QuestionSensitivity {
  const asked = answers.filter(([subject]) => subject.items[question].length > 0);
  const byWording = (some: typeof asked): Outcome[][] =>
    variants.map((_, at) => some.flatMap(([, all]) => all[at] ?? []));
  const all = byWording(asked);
  const wordings = variants.map((prompts, at) => ({
    text: instructionOf(prompts, question),
    accuracy: accuracyOf(all[at] ?? []),
    auroc: aurocOf(all[at] ?? []),
  }));
  const flips = asked
    .filter(
      ([, each]) => new Set(each.map((outcomes) => JSON.stringify(outcomes.map(({ answer }) => answer)))).size > 1,
    )
    .map(([{ id }, each]) => ({
      id,
      rightWith: each.flatMap((outcomes, at) => (outcomes.every(({ right }) => right) ? [at + 1] : [])),
    }));
  const grouped = groups(asked, ([subject]) => groupOf(subject))
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([name, some]) => (name === null ? [] : [{ name, outcomes: byWording(some) }]));
  return {
    step: STEP_OF[question],
    question,
    documents: asked.length,
    wordings,
    accuracy: spreadOf(wordings.map(({ accuracy }) => accuracy.value)),
    auroc: spreadOf(wordings.map(({ auroc }) => auroc)),
    flips,
    subgroups: compareSubgroups(grouped),
  };
}

function aurocOf(outcomes: Outcome[]): number | null {
  const scored = outcomes.flatMap(({ item, yes }) =>
    item.truths.map((positive, at) => ({ positive, score: yes[at] ?? Number.NaN })),
  );
  return scored.some(({ score }) => Number.isNaN(score)) ? null : auroc(scored);
}

function spreadOf(values: (number | null)[]): Spread | null {
  const known = values.filter((value) => value !== null);
  const [worst, best] = extent(known);
  return worst === undefined ? null : { best, median: median(known) ?? best, worst, spread: best - worst };
}

/** Against the largest subgroup, since the gap between the best and the worst is above zero by chance alone. */
function compareSubgroups(grouped: { name: string; outcomes: Outcome[][] }[]): Subgroup[] {
  const scored = grouped.map(({ name, outcomes }) => ({
    name,
    accuracy: accuracyOf(outcomes.flat()),
    shares: outcomes.map((some) => countRight(some) / some.length),
  }));
  const [largest] = scored;
  return scored.map(({ name, accuracy, shares }, rank) => {
    if (!largest || rank === 0) return { name, accuracy, gap: null };
    const byWording = shares.map((share, at) => share - (largest.shares[at] ?? 0));
    return { name, accuracy, gap: { ...shareDifference(accuracy, largest.accuracy), byWording } };
  });
}
