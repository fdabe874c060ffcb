import { type Reportable, reportability } from "../oncology/registry.js";
import type { Side } from "../oncology/side.js";
import type { PartialDate } from "../text/partial-date.js";
import type { OwnReadings } from "./own/reading.js";
import type { Reason } from "./reasons.js";
import { BLANK, DETAILS, type DetailKey, type Evidence, pick, type TumorValues } from "./values.js";

/** One reader's opinion of a tumor. */
export type TumorReading = Pick<Tumor, "icd10" | "firstDiagnosis">;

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

/** A tumor as a result gives it: the fields that the machine reads, with their evidence and the doubts about them. */
export interface Tumor extends Pick<TumorValues, "label" | "firstDiagnosis" | DetailKey> {
  /** The code's first three characters. */
  icd10: string | null;
  /** The terminal code, where the text supports one. */
  icd10Full: string | null;
  side: Side | null;
  /** To the cancer registry; null without a code. */
  reportable: Reportable | null;
  confidence: number | null;
  needsReview: boolean;
  reasons: Reason[];
  /** The words that a reason is about, where those are not the tumor's name. */
  inDoubt?: Partial<Record<Reason, Evidence>>;
  readings: { rules: TumorReading | null; model: TumorReading | null };
  evidence: Record<"diagnosis" | "date" | "side" | DetailKey, Evidence | null>;
  dateBaseline: DateBaseline | null;
  /** The words that call it a second, new primary tumor, such as `Zweitkarzinom`. */
  second?: Evidence;
  reasoning?: Thought[];
  /** Its own fields, with `--fields`. */
  fields?: OwnReadings;
  /** The case in which a person coded its wording. */
  learntFrom?: MemorySource;
}

const NO_DETAILS = pick(BLANK, DETAILS);

/** A tumor of which nothing more is known. */
export function bareTumor(label: string, icd10: string | null): Tumor {
  return {
    label,
    icd10,
    icd10Full: null,
    firstDiagnosis: null,
    side: null,
    ...NO_DETAILS,
    reportable: icd10 === null ? null : reportability(icd10),
    confidence: null,
    needsReview: false,
    reasons: [],
    readings: { rules: null, model: null },
    evidence: { diagnosis: null, date: null, side: null, ...NO_DETAILS },
    dateBaseline: null,
  };
}

/** A field that was declared after the tumor was stored is empty. */
export function withAllFields(stored: Tumor): Tumor {
  const bare = bareTumor(stored.label, null);
  return { ...bare, ...stored, evidence: { ...bare.evidence, ...stored.evidence } };
}

export function machineValues(tumor: Tumor): TumorValues {
  return {
    ...BLANK,
    ...pick(tumor, ["label", "firstDiagnosis", "side", ...DETAILS]),
    code: tumor.icd10Full ?? tumor.icd10,
    evidence: pick(tumor.evidence, ["diagnosis", "date"]),
  };
}
