// What counts as a change since the last export. Databases keep the hash of it, so the same values must give the same
// essence in every release: otherwise `--changed` would write everything again.
import { DETAILS, FIELD_KEYS, type FieldKey, pick } from "../fields/values.js";
import type { Report } from "./obds/report.js";
import type { ReviewedResult } from "./reviewed.js";

/** Stored hashes hold these fields even when they are empty. Never extend the lists: other fields need no entry. */
const IN_ORDER = ["label", "icd10", "icd10Full", "firstDiagnosis", "tnm", "grading", "gleason"] as const;
const BY_NAME = ["code", "side", "dateNote", "basis", "performance", "reportReason", "ownService"];

const FURTHER: string[] = FIELD_KEYS.filter((key) => ![...IN_ORDER, ...BY_NAME].includes(key));

/** Any further field counts only once it has a value, so that declaring one changes nothing. */
function withoutBlanks(values: Partial<Record<FieldKey, unknown>>): object {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== null || !FURTHER.includes(key)));
}

/** A new run that finds the same is no change. */
export function essenceOfResult({
  id,
  patient,
  status,
  needsReview,
  closed,
  rejected,
  tumors,
}: ReviewedResult): unknown {
  const details = DETAILS.filter((key) => FURTHER.includes(key));
  const stated = tumors.map((tumor) => [
    ...IN_ORDER.map((key) => tumor[key]),
    withoutBlanks({ ...tumor.obds, ...pick(tumor, details) }),
    ...[tumor.decision?.verdict, tumor.tumorId, tumor.standing],
  ]);
  return [id, patient, status, needsReview, closed !== null, rejected.map(({ label }) => label), stated];
}

export function essenceOfReport(report: Report): unknown {
  return { ...report, values: withoutBlanks(report.values) };
}
