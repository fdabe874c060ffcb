import type { PartialDate } from "../text/partial-date.js";

export const DETAILS = ["icd10Full", "side", "tnm", "grading", "gleason"] as const;
export type Detail = (typeof DETAILS)[number];

export interface AnnotatedTumor {
  icd10: string;
  firstDiagnosis: PartialDate | null;
  quote: string | null;
  /** What else the label states. */
  details: Partial<Record<Detail, string>>;
}

export interface Annotation {
  tumors: AnnotatedTumor[];
  /** Codes that count neither as missed nor as wrong. */
  optional: string[];
}
