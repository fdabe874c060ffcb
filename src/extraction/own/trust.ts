// A field's answers are flagged until answers like them were right on annotated documents.
import type { OwnField } from "../../fields/own/definition.js";
import type { OwnReading } from "../../fields/own/reading.js";

/** By the kind of answer: how many were checked, and how many of those were right. */
export type Trust = Record<string, { cases: number; right: number }>;

/** The chance of being right from which an answer is not flagged. It takes 18 right answers of 18, or 37 of 38. */
const TRUSTED = 0.95;

/** A model may be right with `ja` and wrong with `nein`, so each choice earns its own trust, and so does silence. */
export function answerKind({ kind }: OwnField, { value }: Pick<OwnReading, "value">): string {
  return value === null ? "not said" : kind === "choice" ? JSON.stringify(value) : "a value";
}

/** Whether nothing speaks against it but a lack of trust. Only such answers can earn any. */
export function isPlain({ reasons }: Pick<OwnReading, "reasons">): boolean {
  return reasons.every((reason) => reason === "field-uncalibrated");
}

/** Laplace's rule of succession, so that a few cases prove little. */
export function chanceOf({ cases, right }: Trust[string]): number {
  return (right + 1) / (cases + 2);
}

export function isTrusted(counts: Trust[string] | undefined): boolean {
  return counts !== undefined && chanceOf(counts) >= TRUSTED;
}
