import type { Reason } from "../fields/reasons.js";
import type { GuidedStep } from "./calibration.js";

/** The rules' doubts about their own reading, which a second reader can settle. */
export const READING_DOUBTS: Record<GuidedStep, Reason[]> = {
  diagnosis: ["diagnosis-doubtful", "diagnosis-in-passing"],
  code: ["code-uncertain", "site-unknown"],
  date: ["date-doubtful", "date-unassigned"],
};

export const IMPLAUSIBLE_DATE: Reason[] = ["date-after-letter", "date-before-birth", "date-after-treatment"];

/** Faults of the letter itself, which stay flagged even when both readers agree. */
const LETTER_DOUBTS: Record<GuidedStep, Reason[]> = {
  diagnosis: ["primary-unknown", "possibly-one-tumor", "possibly-several-tumors"],
  code: ["behaviour-unknown", "code-contradicted", "sex-conflict"],
  date: ["date-conflict", "date-vague", ...IMPLAUSIBLE_DATE],
};

export function isUnsure(reasons: Reason[], step: GuidedStep): boolean {
  return reasons.some((reason) => READING_DOUBTS[step].includes(reason) || LETTER_DOUBTS[step].includes(reason));
}
