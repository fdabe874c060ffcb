// What oBDS and FHIR deliver and withdraw one by one. Ids are made from each `item`, so its form must never change.
import type { PatientEvent } from "../cases/events/event.js";
import type { Patient, PatientTumor } from "../cases/patient.js";
import { lettersOf } from "./period.js";
import type { Unit } from "./selection.js";

export function unitOfTumor(patient: Patient, tumor: PatientTumor): Unit {
  const item = JSON.stringify([patient.id, tumor.tumorId]);
  return { item, letters: lettersOf(patient, tumor), patient: patient.id, code: tumor.values.code };
}

/** `key` is from `eventKeyOf`. A death is no tumor's, whichever it is reported with. */
export function unitOfEvent(patient: Patient, event: PatientEvent, tumor: PatientTumor | undefined, key: string): Unit {
  const item = JSON.stringify([patient.id, event.tumorId, key]);
  return { item, letters: lettersOf(patient, event), patient: patient.id, code: tumor?.values.code ?? null };
}
