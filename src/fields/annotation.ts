import type { EventFacts } from "./events/event.js";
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

export interface AnnotatedEvent extends EventFacts {
  /** Its tumor's. */
  icd10: string | null;
  quote: string | null;
}

export interface Annotation {
  tumors: AnnotatedTumor[];
  /** Codes that count neither as missed nor as wrong. */
  optional: string[];
  /** Absent where the document's events were not annotated. */
  events?: AnnotatedEvent[];
  /** The patient's tumors, dated by the registries' rule from all the documents. One of them carries it. */
  registry?: Pick<AnnotatedTumor, "icd10" | "firstDiagnosis">[];
}
