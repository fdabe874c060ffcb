import type { PatientFlag, PatientTumor } from "../cases/patient.js";
import { PATIENT_FLAG_WORDS } from "../wording/decisions.js";

/** What a person must settle before the tumor's values go to another system, in German. */
export function conflictsOf({ flags, questions }: PatientTumor, ...ignored: PatientFlag[]): string[] {
  return flags
    .filter(
      (flag) => (flag === "other-person" || questions.some((one) => one.flag === flag)) && !ignored.includes(flag),
    )
    .map((flag) => PATIENT_FLAG_WORDS[flag]);
}

export const NO_PATIENT = "Patientennummer fehlt";
export const UNREAD = "Der Brief wurde nicht vollständig gelesen und ist ungeprüft; er kann Tumoren enthalten";
