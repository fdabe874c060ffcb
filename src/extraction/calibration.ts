// What a model's answer may do beside the rules', by how such answers have fared.
import { sum } from "d3-array";
import type { TextKind } from "./guided/text-kind.js";

export const GUIDED_STEPS = ["diagnosis", "code", "date"] as const;
export type GuidedStep = (typeof GUIDED_STEPS)[number];
/** Whether an event has happened, and when. They have prompts of their own, so their counts are kept apart. */
export const EVENT_STEPS = ["event", "event-date"] as const;
export type EventStep = (typeof EVENT_STEPS)[number];

/**
 * `agrees-prompted`: with a candidate that the rules put to it, which is weaker evidence than an unaided answer.
 * `dissents`: the rules have another value. `alone`: they have none, be it a date or the whole tumor or event.
 */
export const RELATIONS = ["agrees", "agrees-prompted", "dissents", "alone"] as const;
export type Relation = (typeof RELATIONS)[number];

/** All that decides the say of one answer. */
export interface Situation {
  kind: TextKind;
  step: GuidedStep | EventStep;
  relation: Relation;
  /** Whether the rules flagged their reading of this step. Of a tumor that they lack: whether they never saw it. */
  rulesUnsure: boolean;
  modelSure: boolean;
}

export interface Counts {
  cases: number;
  modelRight: number;
  rulesRight: number;
}

export interface Tally extends Situation, Counts {
  /** Whether it was counted on the invented documents that ship with the program. */
  invented: boolean;
}

/** Counts, so that two calibrations add up. */
export type Calibration = Tally[];

/** Of an answer that is not the rules': it is ignored, it is shown beside theirs, or it replaces theirs. */
export type Say = "noise" | "flag" | "answer";

/** From this probability on, a model is sure of its answer. */
const SURE = 0.8;
/** Below this chance that the rules are wrong, an answer is noise. What they may have missed gets the lower bar. */
const NOISE = { dissents: 0.12, alone: 0.07 };
/** The model must lead by so many standard errors to overrule: a sign test at a one-sided level of about 0.1. */
const OVERRULE_LEAD = 1.28;
/** Agreement settles a doubt only if it was right this often, in at least so many doubtful cases. */
const REASSURING = { share: 0.98, cases: 50 };
/** At this chance, a dissent is noise even from a model that finds every error and disputes 1 in 25 right dates. */
const BEYOND_DOUBT = { chance: 0.995, cases: 30 };

export function isOfEvents({ step }: Pick<Situation, "step">): boolean {
  return EVENT_STEPS.some((one) => one === step);
}

/** A model that gives no probabilities is taken to be sure. */
export function isSure(probability: number | null): boolean {
  return (probability ?? 1) >= SURE;
}

export function isDispute(relation: Relation): relation is "dissents" | "alone" {
  return relation === "dissents" || relation === "alone";
}

export function total(tallies: Counts[]): Counts {
  const of = (key: keyof Counts): number => sum(tallies, (tally) => tally[key]);
  return { cases: of("cases"), modelRight: of("modelRight"), rulesRight: of("rulesRight") };
}

/** Only those of the same kind of text: nothing carries over to a kind that the calibration has not seen. */
function talliesLike(calibration: Calibration, { kind, step, relation }: Situation): Tally[] {
  return calibration.filter((tally) => tally.kind === kind && tally.step === step && tally.relation === relation);
}

/** Real prose is harder for the rules than invented prose, which can therefore never take a flag away. */
const mayUnflag = ({ invented, kind }: Tally): boolean => !(invented && kind === "prose");

/** Whether `a` speaks for the model at least as much as `b`. */
const isAsStrong = (a: Situation, b: Situation): boolean =>
  (a.modelSure || !b.modelSure) && (a.rulesUnsure || !b.rulesUnsure);

/** Laplace's rule of succession, so that a few cases prove little. */
const chanceOf = (hits: number, cases: number): number => (hits + 1) / (cases + 2);

/**
 * Without enough cases, the answer flags. Cases are scarce, so a situation borrows: the say that weaker situations
 * have earned is earned in it too, and what is noise in stronger ones is noise in it.
 */
export function sayOf(calibration: Calibration, situation: Situation): Say {
  const { relation } = situation;
  if (!isDispute(relation)) return "noise";
  const like = talliesLike(calibration, situation);
  const weaker = like.filter((tally) => isAsStrong(situation, tally));
  const stronger = like.filter((tally) => isAsStrong(tally, situation));
  const own = weaker.filter((tally) => stronger.includes(tally));
  const wins = ({ modelRight, rulesRight }: Counts): boolean =>
    modelRight - rulesRight - 1 > OVERRULE_LEAD * Math.sqrt(modelRight + rulesRight);
  const isNoise = ({ cases, rulesRight }: Counts): boolean => chanceOf(cases - rulesRight, cases) < NOISE[relation];
  if ([own, weaker].some((tallies) => wins(total(tallies)))) return "answer";
  return [own, stronger].some((tallies) => isNoise(total(tallies.filter(mayUnflag)))) ? "noise" : "flag";
}

/** Whether this agreement settles the rules' own doubt. */
export function reassures(calibration: Calibration, situation: Situation): boolean {
  const doubted = talliesLike(calibration, situation).filter((tally) => tally.rulesUnsure && mayUnflag(tally));
  const { cases, rulesRight } = total(doubted);
  return !isDispute(situation.relation) && cases >= REASSURING.cases && rulesRight >= REASSURING.share * cases;
}

/** How often a reader was right in disputes like this one. The rules' own chance counts as two more cases. */
export function chanceInDispute(
  calibration: Calibration,
  situation: Situation,
  reader: "modelRight" | "rulesRight",
  rulesChance: number,
): number {
  const counts = total(talliesLike(calibration, situation).filter((one) => one.rulesUnsure === situation.rulesUnsure));
  return (counts[reader] + 2 * (reader === "rulesRight" ? rulesChance : 1 - rulesChance)) / (counts.cases + 2);
}

/** Whether an answer could change a value or a flag. `relation` is what an answer other than the rules' would be. */
export function isWorthAsking(calibration: Calibration, asked: Omit<Situation, "modelSure">): boolean {
  const mayReassure = (relation: Relation): boolean => reassures(calibration, { ...asked, relation, modelSure: true });
  return (
    [true, false].some((modelSure) => sayOf(calibration, { ...asked, modelSure }) !== "noise") ||
    (asked.rulesUnsure && RELATIONS.some(mayReassure))
  );
}

/**
 * Whether a date of the rules needs no second reader: they are all but certain of it, and this model has been counted on
 * dates that they were sure of without ever knowing better.
 */
export function isDateBeyondDoubt(calibration: Calibration, rulesChance: number): boolean {
  const sure = calibration.filter(({ step, rulesUnsure }) => step === "date" && !rulesUnsure);
  const disputed = total(sure.filter(({ relation }) => isDispute(relation)));
  return rulesChance >= BEYOND_DOUBT.chance && total(sure).cases >= BEYOND_DOUBT.cases && disputed.modelRight === 0;
}

/** `newer` replaces what `older` counted of tumors, or of events, on the same kinds of text, invented or real. */
export function updated(older: Calibration, newer: Calibration): Calibration {
  const isReplaced = (old: Tally): boolean =>
    newer.some((one) => one.kind === old.kind && one.invented === old.invented && isOfEvents(one) === isOfEvents(old));
  return [...older.filter((old) => !isReplaced(old)), ...newer];
}

/** A user's documents add to the shipped counts. The invented documents are the same for both, and count once. */
export function withShipped(shipped: Calibration, own: Calibration): Calibration {
  const invented = shipped.filter((tally) => tally.invented);
  return [...shipped.filter((tally) => !tally.invented), ...updated(invented, own)];
}
