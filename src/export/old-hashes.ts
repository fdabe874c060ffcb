// Up to format 7, a database kept one hash for all that an export said of a letter, a patient or a tumor. These are the
// essences behind such hashes, so that `--changed` does not deliver everything again after the upgrade. Never change them.
import { pick } from "../fields/values.js";
import type { Report } from "./obds/report.js";
import type { ReviewedResult } from "./reviewed.js";

const IN_ORDER = ["label", "icd10", "icd10Full", "firstDiagnosis", "tnm", "grading", "gleason"] as const;
const BY_NAME = ["side", "dateNote", "basis", "performance", "reportReason", "ownService"] as const;
const IN_REPORT = ["label", "code", "firstDiagnosis", "tnm", "grading", "gleason", "evidence", ...BY_NAME] as const;

const withResidual = (values: object, residual: string | null): object => (residual ? { ...values, residual } : values);

export function oldEssenceOfResult({
  id,
  patient,
  status,
  needsReview,
  closed,
  rejected,
  tumors,
}: ReviewedResult): unknown {
  const stated = tumors.map((tumor) => [
    ...IN_ORDER.map((key) => tumor[key]),
    withResidual(pick(tumor.obds, BY_NAME), tumor.residual),
    ...[tumor.decision?.verdict, tumor.tumorId, tumor.standing],
  ]);
  return [id, patient, status, needsReview, closed !== null, rejected.map(({ label }) => label), stated];
}

export function oldEssenceOfReport({ values, ...report }: Report): unknown {
  return { ...report, values: withResidual(pick(values, IN_REPORT), values.residual) };
}

export function oldEssenceOfAnnotation(annotation: { label: object[] }): unknown {
  const isOld = ([key]: [string, unknown]): boolean => key !== "basis" && key !== "performance";
  return { ...annotation, label: annotation.label.map((one) => Object.fromEntries(Object.entries(one).filter(isOld))) };
}
