import { type Reportable, reportability } from "../oncology/registry.js";
import type { Side } from "../oncology/side.js";
import type { PartialDate } from "../text/partial-date.js";

export type { Reportable, Side };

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
  | "answer-cut-off"
  | "date-unassigned"
  | "date-after-letter"
  | "date-before-birth"
  | "date-after-treatment"
  | "behaviour-unknown"
  | "site-unknown"
  | "code-uncertain"
  | "code-contradicted"
  | "primary-unknown"
  | "diagnosis-doubtful"
  | "diagnosis-in-passing"
  | "possibly-one-tumor"
  | "possibly-several-tumors"
  | "sex-conflict"
  | "model-only"
  | "diagnosis-disputed"
  | "code-disputed"
  | "code-overruled"
  | "date-disputed"
  | "date-overruled"
  | "revised"
  | "learnt-doubtful"
  | "ocr-doubtful";

/** What is amiss with a document as a whole. */
export type Warning =
  | "page-unread"
  | "answer-cut-off"
  | "answer-unusable"
  | "read-in-parts"
  | "suspicion-unresolved"
  | "cancer-signs"
  | "mention-unaccounted"
  | "tumor-disputed"
  | "ocr-used"
  | "ocr-text-doubtful";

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

/** What a model wrote at one stage of `--reason` or `--reflect`. It is no evidence: it need not stand in the letter. */
export interface Thought {
  step: string;
  text: string;
}

/** A confirmed case in the memory. */
export interface MemorySource {
  /** Its result's `id`, and its number on the review page. Both are null once it is forgotten. */
  document: string | null;
  case: number | null;
  /** When it was first stored. */
  addedAt: string;
  origin: "review" | "import" | "stream";
  /** Who confirmed it, and when; null in a stream. */
  by: string | null;
  at: string | null;
}

export interface Tumor {
  label: string;
  icd10: string | null;
  icd10Full: string | null;
  firstDiagnosis: PartialDate | null;
  side: Side | null;
  /** The stated T, N and M with their prefixes: `pT2a pN0 cM0`. */
  tnm: string | null;
  /** `G1` to `G4`. */
  grading: string | null;
  /** `3+4=7`, or `7` where only the sum is stated. */
  gleason: string | null;
  /** To the cancer registry; null without a code. */
  reportable: Reportable | null;
  confidence: number | null;
  needsReview: boolean;
  reasons: Reason[];
  readings: { rules: TumorReading | null; model: TumorReading | null };
  evidence: Record<"diagnosis" | "date" | "side" | "tnm" | "grading" | "gleason", Evidence | null>;
  dateBaseline: DateBaseline | null;
  reasoning?: Thought[];
  /** The case in which a person coded its wording. */
  learntFrom?: MemorySource;
}

/** A mention that did not become a tumor. */
export interface SetAside {
  label: string;
  reason: "suspected" | "excluded" | "relative" | "hypothetical" | "model-only" | "model-rejected";
  evidence: Evidence;
  /** Where only one of the two readers took it for a tumor. */
  readings?: Tumor["readings"];
  reasoning?: Thought[];
}

/** What a method makes of a document. */
export interface Findings {
  tumors: Tumor[];
  setAside: SetAside[];
  warnings: Warning[];
  /** The confirmed cases that the model was shown. */
  examples?: MemorySource[];
  /** Its name, where several models took turns. */
  model?: string;
}

export type Outcome = Findings & { needsReview: boolean } & (
    | { status: "done" | "partial"; error: null }
    | { status: "failed"; error: string }
  );

export type DocumentResult = { id: string; source: string; patient: string | null } & Outcome;

const SOMETHING_MISSING: Warning[] = ["page-unread", "answer-cut-off", "answer-unusable"];
const CANCER_POSSIBLE: Warning[] = [
  "suspicion-unresolved",
  "cancer-signs",
  "mention-unaccounted",
  "tumor-disputed",
  "ocr-text-doubtful",
];

/** A tumor of which nothing more is known. */
export function bareTumor(label: string, icd10: string | null): Tumor {
  return {
    label,
    icd10,
    icd10Full: null,
    firstDiagnosis: null,
    side: null,
    tnm: null,
    grading: null,
    gleason: null,
    reportable: icd10 === null ? null : reportability(icd10),
    confidence: null,
    needsReview: false,
    reasons: [],
    readings: { rules: null, model: null },
    evidence: { diagnosis: null, date: null, side: null, tnm: null, grading: null, gleason: null },
    dateBaseline: null,
  };
}

export function hasOpenSuspicion({ warnings }: Pick<Findings, "warnings">): boolean {
  return warnings.some((warning) => CANCER_POSSIBLE.includes(warning));
}

export function toOutcome({ tumors, setAside, warnings, examples, model }: Findings): Outcome {
  const status = warnings.some((warning) => SOMETHING_MISSING.includes(warning)) ? "partial" : "done";
  const needsReview = status !== "done" || hasOpenSuspicion({ warnings }) || tumors.some((tumor) => tumor.needsReview);
  return {
    status,
    error: null,
    needsReview,
    warnings: [...new Set(warnings)],
    tumors,
    setAside,
    ...(examples && { examples }),
    ...(model && { model }),
  };
}

export function failure(error: string): Outcome {
  return { status: "failed", error, needsReview: true, warnings: [], tumors: [], setAside: [] };
}
