import type { PatientFlag, PatientTumor } from "../cases/patient.js";
import { PATIENT_FLAG_WORDS } from "../wording/decisions.js";

/** These leave a tumor's own values as they are. A possible duplicate may well be two tumors. */
const HARMLESS: PatientFlag[] = ["possible-duplicate", "unreviewed-values", "former-id"];

/** What a person must settle before the tumor's values go to another system, in German. */
export function conflictsOf({ flags }: PatientTumor, ...ignored: PatientFlag[]): string[] {
  return flags.filter((flag) => ![...HARMLESS, ...ignored].includes(flag)).map((flag) => PATIENT_FLAG_WORDS[flag]);
}

export const NO_PATIENT = "Patientennummer fehlt";
