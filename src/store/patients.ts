import type { Case } from "../cases/case.js";
import type { Patient, PatientTumor } from "../cases/patient.js";
import type { Store } from "./store.js";

/** Undefined if no letter is the patient's. `run` is as for `loadCase`. */
export declare function loadPatient(store: Store, patient: string, run?: number): Patient | undefined;
/** A case without a patient is a patient of its own. */
export declare function patientOf(store: Store, found: Case, run?: number): Patient;
/** In the order of their first letters. The store may be written to between two of them. */
export declare function allPatients(store: Store, run?: number): Generator<Patient>;
/** For an export to call, so that no later correction or letter changes the tumor's id. */
export declare function keepTumorId(store: Store, tumor: PatientTumor): void;
