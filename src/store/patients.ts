import type { Case } from "../cases/case.js";
import { mergePatient } from "../cases/merge-patient.js";
import type { Patient } from "../cases/patient.js";
import type { Identity } from "../cases/right-patient.js";
import { loadCase } from "./cases.js";
import { knownTumorsOf, type MasterRow, masterRowOf } from "./imports.js";
import { keptTumorsOf } from "./patient-tumors.js";
import type { Store } from "./store.js";

export interface PatientScope {
  /** Only this run's letters and findings. Default: the work list's. */
  run?: number | undefined;
  /** The patient's letters that the run has not read are merged in too. */
  withOthers?: boolean;
  /** In place of the imported master data. */
  masterOf?: ((patient: string) => MasterRow | undefined) | undefined;
}

/** Merges the cases that have these numbers. */
export function assemble(
  store: Store,
  patient: string | null,
  ids: number[],
  { run, withOthers, masterOf }: PatientScope = {},
): Patient {
  const cases = ids.flatMap((id): Case | [] => loadCase(store, id, run) ?? ((withOthers && loadCase(store, id)) || []));
  const master = patient === null ? undefined : masterOf ? masterOf(patient) : masterRowOf(store, patient);
  return mergePatient(patient, cases, {
    known: patient === null ? [] : knownTumorsOf(store, patient),
    kept: keptTumorsOf(store, patient, cases),
    master: master && identityIn(master),
  });
}

export function identityIn({ values }: MasterRow): Identity {
  const { Nachname, Vornamen, Geburtsname, Geburtsdatum, Geschlecht } = values;
  return {
    ...{ surname: Nachname ?? null, firstNames: Vornamen ?? null, birthDate: Geburtsdatum ?? null },
    ...(Geburtsname && { birthName: Geburtsname }),
    sex: Geschlecht === "M" || Geschlecht === "W" ? Geschlecht : null,
  };
}
