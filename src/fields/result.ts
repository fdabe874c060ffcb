import type { DocumentType } from "../text/report.js";
import type { Comorbidity } from "./comorbidity.js";
import type { DocumentEvent } from "./events/event.js";
import type { OwnReadings } from "./own/reading.js";
import type { Warning } from "./reasons.js";
import type { MemorySource, Thought, Tumor } from "./tumor.js";
import type { Evidence } from "./values.js";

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
  /** `paper` reads none. */
  events?: DocumentEvent[];
  /** With the option `comorbidities`. */
  comorbidities?: Comorbidity[];
  /** The patient's own fields, with `--fields`. */
  fields?: OwnReadings;
  /** The kind of document, by `rules` and `guided`. */
  type?: DocumentType;
  setAside: SetAside[];
  warnings: Warning[];
  /** The words that a warning is about. */
  inDoubt?: Partial<Record<Warning, Evidence>>;
  /** The confirmed cases that the model was shown. */
  examples?: MemorySource[];
  /** Its name, where several models took turns. */
  model?: string;
}

export type Outcome = Findings & { events: DocumentEvent[]; needsReview: boolean } & (
    | { status: "done" | "partial"; error: null }
    | { status: "failed"; error: string }
  );

export type DocumentResult = { id: string; source: string; patient: string | null } & Outcome;

const SOMETHING_MISSING: Warning[] = [
  "page-unread",
  "content-unread",
  "answer-cut-off",
  "answer-unusable",
  "field-unanswered",
];
const CANCER_POSSIBLE: Warning[] = [
  "suspicion-unresolved",
  "cancer-signs",
  "mention-unaccounted",
  "several-patients",
  "cancelled",
  "tumor-disputed",
  "rules-see-tumor",
  "ocr-text-doubtful",
  "text-obscured",
  "text-garbled",
  "ticks-unclear",
];

export function hasOpenSuspicion({ warnings }: Pick<Findings, "warnings">): boolean {
  return warnings.some((warning) => CANCER_POSSIBLE.includes(warning));
}

export function toOutcome({
  tumors,
  events = [],
  comorbidities,
  fields,
  type,
  setAside,
  warnings,
  inDoubt,
  examples,
  model,
}: Findings): Outcome {
  const status = warnings.some((warning) => SOMETHING_MISSING.includes(warning)) ? "partial" : "done";
  const needsReview = status !== "done" || hasOpenSuspicion({ warnings }) || tumors.some((tumor) => tumor.needsReview);
  return {
    status,
    error: null,
    needsReview,
    warnings: [...new Set(warnings)],
    ...(inDoubt && { inDoubt }),
    tumors,
    setAside,
    events,
    ...(comorbidities && { comorbidities }),
    ...(fields && { fields }),
    ...(type && { type }),
    ...(examples && { examples }),
    ...(model && { model }),
  };
}

export function failure(error: string): Outcome {
  return { status: "failed", error, needsReview: true, warnings: [], tumors: [], setAside: [], events: [] };
}
