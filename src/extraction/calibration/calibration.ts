import { predict } from "./logistic.js";

export const GUIDED_STEPS = ["diagnosis", "code", "date"] as const;
export type GuidedStep = (typeof GUIDED_STEPS)[number];

/** `agrees-prompted`: with a candidate that the rules put to it, which is weaker evidence than an unaided answer. */
export const RELATIONS = ["agrees", "agrees-prompted", "dissents", "alone"] as const;
export type Relation = (typeof RELATIONS)[number];

/** How one answer of the model stands to the rules' reading. */
export interface Opinion {
  step: GuidedStep;
  relation: Relation;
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
  /** Whether overruling paid off in cross-validation. */
  mayOverrule: boolean;
}

export interface Calibration {
  fits: Fit[];
}

export interface Weighed {
  /** Of an answer that is not the rules': it is ignored, it is shown beside theirs, or it replaces theirs. */
  say: "noise" | "flag" | "answer";
  /** The chance that each reader is right; null without a calibration. */
  model: number | null;
  rules: number | null;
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
  const { step, relation } = opinion;
  const fit = calibration?.fits.find((other) => other.step === step && other.relation === relation);
  // A dissent that has not been measured flags. A tumor that only the model found is kept, and flagged too.
  if (!fit) return { say: relation === "alone" ? "answer" : "flag", model: null, rules: null };
  const [model, rules] = [predict(fit.model, features(opinion)), predict(fit.rules, features(opinion))];
  if (relation === "alone")
    return { say: model >= ADDS_TUMOR ? "answer" : model < NOISE.alone ? "noise" : "flag", model, rules };
  if (fit.mayOverrule && model > rules) return { say: "answer", model, rules };
  return { say: model < NOISE.dissents ? "noise" : "flag", model, rules };
}
