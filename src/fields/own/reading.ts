import type { Evidence } from "../values.js";
import type { OwnField, OwnValue } from "./definition.js";

/** Why an own field needs review. */
export type FieldReason =
  | "field-uncalibrated"
  | "field-doubtful"
  | "field-conflict"
  | "field-relative"
  | "field-unit"
  | "field-tumor-doubtful"
  | "field-ocr-doubtful"
  | "field-unanswered"
  | "field-unread";

/** What the machine has read of an own field in one document. */
export interface OwnReading extends Pick<OwnField, "label" | "unit"> {
  /** Null: the text does not say. Absent: it could not be told, and `reasons` says why. */
  value?: OwnValue | null;
  evidence: Evidence | null;
  /** The other values that the text states. Beside null: one that it may imply. */
  others?: { value: OwnValue; evidence: Evidence }[];
  /** How often answers like it were right in the field's calibration. */
  confidence: number | null;
  needsReview: boolean;
  reasons: FieldReason[];
  /** A hash of what was asked. */
  definition: string;
}

/** By the field's key. */
export type OwnReadings = Record<string, OwnReading>;
