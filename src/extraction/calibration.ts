import { predict } from "./logistic.js";

export const GUIDED_STEPS = ["diagnosis", "code", "date"] as const;
export type GuidedStep = (typeof GUIDED_STEPS)[number];

/** `agrees-prompted`: with a candidate that the rules put to it, which is weaker evidence than an unaided answer. */
export const RELATIONS = ["agrees", "agrees-prompted", "dissents", "alone"] as const;
export type Relation = (typeof RELATIONS)[number];

/** How one answer of the model stands to the rules' reading. */
export interface Opinion {
  step: GuidedStep;
  /** `unasked`: no answer could have changed the result. */
  relation: Relation | "unasked";
  /** The model's own, for its answer. */
  probability: number | null;
  /** Whether the rules flagged their reading of this step, or had none. */
  rulesUnsure: boolean;
}

/** What was learnt about one step and relation. */
export interface Fit {
  step: GuidedStep;
  relation: Relation;
  /** Logistic weights over `features`, for the chance that each reader is right. */
  model: number[];
  rules: number[];
  /** The lowest and highest probability that it was fitted on. Nothing is known beyond them. */
  seen: [number, number];
  /** Whether overruling paid off in cross-validation. */
  mayOverrule: boolean;
  /** Whether there were enough cases to call any of them noise. */
  mayIgnore: boolean;
  /** Whether agreement was reliable even where the rules were in doubt. */
  mayReassure: boolean;
}

export interface Calibration {
  fits: Fit[];
  /** Whether the model is so poor at listing tumors that what it alone lists is noise, however rarely that was seen. */
  cannotList: boolean;
  /** Logistic weights for the chance that the rules are right, where the model is not asked. */
  unasked: Partial<Record<GuidedStep, number[]>>;
}

export interface Weighed {
  /** Of an answer that is not the rules': it is ignored, it is shown beside theirs, or it replaces theirs. */
  say: "noise" | "flag" | "answer";
  /** The chance that each reader is right; null without a calibration. */
  model: number | null;
  rules: number | null;
  /** Whether this agreement settles the rules' own doubt. */
  reassures: boolean;
}

/** Below this chance of being right, a dissent is noise. A tumor that might be missed gets the lower bar. */
const NOISE = { dissents: 0.15, alone: 0.08 };

/** From this chance on, a tumor that only the model found is listed; below it, it is shown as set aside. */
const ADDS_TUMOR = 2 / 3;

export function features({ probability, rulesUnsure }: Opinion): number[] {
  const p = Math.min(0.999, Math.max(0.001, probability ?? 0.5));
  return [1, Math.log(p / (1 - p)) / 2, Number(rulesUnsure)];
}

export function weigh(calibration: Calibration | null, opinion: Opinion): Weighed {
  const { step, relation, probability } = opinion;
  if (calibration?.cannotList && step === "diagnosis" && relation === "alone") {
    return { say: "noise", model: null, rules: null, reassures: false };
  }
  if (relation === "unasked") {
    const weights = calibration?.unasked[step];
    return { say: "noise", model: null, rules: weights ? predict(weights, features(opinion)) : null, reassures: false };
  }
  const fit = calibration?.fits.find((other) => other.step === step && other.relation === relation);
  if (!fit) {
    // A dissent that has not been measured flags. A tumor that only the model found is kept, unless it took that back.
    const say = relation === "alone" && (probability ?? 1) >= 0.5 ? "answer" : "flag";
    return { say, model: null, rules: null, reassures: false };
  }
  const [lowest, highest] = fit.seen;
  const known = features({ ...opinion, probability: Math.min(highest, Math.max(lowest, probability ?? 0.5)) });
  const [model, rules] = [predict(fit.model, known), predict(fit.rules, known)];
  const wins = relation === "alone" ? model >= ADDS_TUMOR : fit.mayOverrule && model > rules;
  const isNoise = fit.mayIgnore && model < NOISE[relation === "alone" ? "alone" : "dissents"];
  return { say: wins ? "answer" : isNoise ? "noise" : "flag", model, rules, reassures: fit.mayReassure };
}

/** Whether every answer of this kind is noise. The chance is monotone in the probability, so its two ends tell. */
function isAlwaysNoise(calibration: Calibration | null, opinion: Omit<Opinion, "probability">): boolean {
  return [0, 1].every((probability) => weigh(calibration, { ...opinion, probability }).say === "noise");
}

/** Whether the model's list of tumors can add anything to the rules'. */
export function listCounts(calibration: Calibration | null): boolean {
  return [true, false].some(
    (rulesUnsure) => !isAlwaysNoise(calibration, { step: "diagnosis", relation: "alone", rulesUnsure }),
  );
}

/** Whether any answer about a tumor of the rules could change a value or a flag. */
export function answerCounts(calibration: Calibration | null, step: GuidedStep, rulesUnsure: boolean): boolean {
  if (!calibration?.unasked[step]) return true;
  const mayReassure = rulesUnsure && calibration.fits.some((fit) => fit.step === step && fit.mayReassure);
  return mayReassure || !isAlwaysNoise(calibration, { step, relation: "dissents", rulesUnsure });
}
