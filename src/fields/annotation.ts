import type { Tumor } from "./tumor.js";
import { DETAILS } from "./values.js";

/** What a label may state beside code and date, and what is then scored. */
export const SCORED = ["icd10Full", "side", ...DETAILS] as const;
export type ScoredKey = (typeof SCORED)[number];

/** A tumor as its label gives it. */
export interface AnnotatedTumor extends Pick<Tumor, "firstDiagnosis"> {
  icd10: string;
  quote: string | null;
  details: Partial<Record<ScoredKey, string>>;
}

export interface Annotation {
  tumors: AnnotatedTumor[];
  /** Codes that count neither as missed nor as wrong. */
  optional: string[];
}
