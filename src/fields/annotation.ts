import type { EventFacts } from "./events/event.js";
import type { OwnValue } from "./own/definition.js";
import type { Tumor } from "./tumor.js";
import { DETAILS } from "./values.js";

/** What a label may state beside code and date, and what is then scored. */
export const SCORED = ["icd10Full", "side", ...DETAILS] as const;
export type ScoredKey = (typeof SCORED)[number];

/** Of own fields, by key. Null: the text does not say. A field that is left out is not scored. */
export type OwnLabels = Record<string, OwnValue | null>;

/** A tumor as its label gives it. */
export interface AnnotatedTumor extends Pick<Tumor, "firstDiagnosis"> {
  icd10: string;
  quote: string | null;
  details: Partial<Record<ScoredKey, string>>;
  fields?: OwnLabels;
}

export interface AnnotatedEvent extends EventFacts {
  /** Its tumor's. */
  icd10: string | null;
  quote: string | null;
}

/** Of a diagnosis's criteria. */
export const CATEGORIES = ["history", "symptoms", "signs", "tests"] as const;
export type Category = (typeof CATEGORIES)[number];

export const DIAGNOSIS_LISTS = ["primary", "differential", "final"] as const;
export type DiagnosisList = (typeof DIAGNOSIS_LISTS)[number];

export const CRITERIA_LISTS = ["primaryCriteria", "finalCriteria"] as const;
export type CriteriaList = (typeof CRITERIA_LISTS)[number];

/** A disease of any chapter. */
export interface Disease {
  name: string;
  icd10?: string | null;
}

/** A patient's way to the diagnosis, with the key points of its criteria. What is absent is not scored. */
export type AnnotatedPath = Partial<
  Record<DiagnosisList, Disease[] | null> & Record<CriteriaList, Partial<Record<Category, string[] | null>> | null>
>;

export interface Annotation {
  tumors: AnnotatedTumor[];
  /** Codes that count neither as missed nor as wrong. */
  optional: string[];
  fields?: OwnLabels;
  /** Absent where the document's events were not annotated. */
  events?: AnnotatedEvent[];
  /** The codes of the other diagnoses. Absent where they were not annotated. */
  comorbidities?: string[];
  /** The patient's tumors, dated by the registries' rule from all the documents. One of them carries it. */
  registry?: Pick<AnnotatedTumor, "icd10" | "firstDiagnosis">[];
  /** From all the documents. One of them carries it. */
  path?: AnnotatedPath;
}
