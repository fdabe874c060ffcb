import type { PatientEvent } from "../cases/events/event.js";
import type { Patient, PatientFlag, PatientTumor } from "../cases/patient.js";
import { PATIENT_FLAG_WORDS } from "../wording/decisions.js";

/** What a person must settle before the tumor's values go to another system, in German. */
export function conflictsOf({ flags, questions }: PatientTumor, ...ignored: PatientFlag[]): string[] {
  return flags
    .filter(
      (flag) => (flag === "other-person" || questions.some((one) => one.flag === flag)) && !ignored.includes(flag),
    )
    .map((flag) => PATIENT_FLAG_WORDS[flag]);
}

export function conflictsOfEvent({ cases }: Patient, { reasons, sources }: PatientEvent): string[] {
  const isOfOther = cases.some(
    ({ id, contradicts }) => contradicts.length > 0 && sources.some((one) => one.case.id === id),
  );
  return [
    ...(reasons.includes("event-date-conflict") ? ["Die Briefe nennen verschiedene Daten"] : []),
    ...(reasons.includes("event-value-conflict") ? ["Die Briefe nennen verschiedene Werte"] : []),
    ...(isOfOther ? [PATIENT_FLAG_WORDS["other-person"]] : []),
  ];
}

export const NO_TUMOR = "Kein Tumor ist zugeordnet";
export const NO_PATIENT = "Patientennummer fehlt";
export const UNREAD = "Der Brief wurde nicht vollständig gelesen und ist ungeprüft; er kann Tumoren enthalten";
