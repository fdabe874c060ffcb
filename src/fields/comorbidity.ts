import type { Evidence } from "./values.js";

/** Why a comorbidity needs review. */
export type ComorbidityReason =
  | "comorbidity-in-passing"
  | "comorbidity-doubtful"
  | "comorbidity-past"
  | "comorbidity-code-uncertain"
  | "comorbidity-disputed"
  | "comorbidity-model-only"
  | "comorbidity-outdated";

/** A disease of the patient other than a tumor. */
export interface Comorbidity {
  /** The category: three characters. */
  icd10: string;
  /** Null where the text does not tell which of the catalogue's terminal codes it is. */
  icd10Full: string | null;
  /** The catalogue's, of the most specific code that is known. */
  title: string;
  evidence: Evidence;
  needsReview: boolean;
  reasons: ComorbidityReason[];
}

/** A code of any chapter in its standard spelling, or null. It takes `e1190`, `G63.2*` and `I25.-` too. */
export function toIcd10(written: string): string | null {
  const [, category, rest] = /^([A-Z]\d\d)\.?(\d{0,2})-?[+*!†]?$/.exec(written.trim().toUpperCase()) ?? [];
  return category ? category + (rest ? `.${rest}` : "") : null;
}
