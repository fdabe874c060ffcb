import type { PartialDate } from "../german/partial-date.js";

/** A span of the stored text, in UTF-16 code units. */
export interface Evidence {
  text: string;
  start: number;
  end: number;
  page: number;
}

/** Why a tumor needs review. The codes are stable; each interface puts them into words. */
export type Reason =
  | "diagnosis-not-in-text"
  | "code-invalid"
  | "code-not-primary"
  | "date-invalid"
  | "date-not-in-text"
  | "date-doubtful"
  | "date-conflict"
  | "answer-cut-off";

/** What is amiss with a document as a whole. */
export type Warning = "page-unread" | "answer-cut-off" | "answer-unusable" | "read-in-parts";

/** Left, right, both, midline. */
export type Side = "L" | "R" | "B" | "M";

/** One reader's opinion of a tumor. */
export interface TumorReading {
  icd10: string | null;
  firstDiagnosis: PartialDate | null;
}

/** The study's Levenshtein/regex baseline: the date nearest to the label, within so many lines. */
export interface DateBaseline {
  sameLine: PartialDate | null;
  oneLine: PartialDate | null;
  twoLines: PartialDate | null;
}

export interface Tumor {
  label: string;
  icd10: string | null;
  icd10Full: string | null;
  firstDiagnosis: PartialDate | null;
  side: Side | null;
  confidence: number | null;
  needsReview: boolean;
  reasons: Reason[];
  readings: { rules: TumorReading | null; model: TumorReading | null };
  evidence: { diagnosis: Evidence | null; date: Evidence | null };
  dateBaseline: DateBaseline | null;
}

/** A mention that did not become a tumor. */
export interface SetAside {
  label: string;
  reason: "suspected" | "excluded" | "relative";
  evidence: Evidence;
}

/** What a method makes of a document. */
export interface Findings {
  tumors: Tumor[];
  setAside: SetAside[];
  warnings: Warning[];
}

export type Outcome = Findings & { needsReview: boolean } & (
    | { status: "done" | "partial"; error: null }
    | { status: "failed"; error: string }
  );

export type DocumentResult = { id: string; source: string; patient: string | null } & Outcome;

const SOMETHING_MISSING: Warning[] = ["page-unread", "answer-cut-off", "answer-unusable"];

export function toOutcome({ tumors, setAside, warnings }: Findings): Outcome {
  const status = warnings.some((warning) => SOMETHING_MISSING.includes(warning)) ? "partial" : "done";
  const needsReview = status !== "done" || tumors.some((tumor) => tumor.needsReview);
  return { status, error: null, needsReview, warnings: [...new Set(warnings)], tumors, setAside };
}

export function failure(error: string): Outcome {
  return { status: "failed", error, needsReview: true, warnings: [], tumors: [], setAside: [] };
}
