import { type PathStep, pathOf } from "../cases/path/path.js";
import type { Patient, PatientTumor } from "../cases/patient.js";
import { readingOf } from "./documents.js";
import type { Store } from "./store.js";

export function loadPath(store: Store, patient: Patient, tumor: PatientTumor): PathStep[] {
  return pathOf(patient, tumor, ({ document, run }) => readingOf(store, document, run));
}
