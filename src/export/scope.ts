import type { Case } from "../cases/case.js";
import type { Patient } from "../cases/patient.js";
import { caseIds } from "../store/case-list.js";
import { allPatients, patientOfCase } from "../store/patient-list.js";
import type { PatientScope } from "../store/patients.js";
import type { Store } from "../store/store.js";
import { refresh } from "../store/summaries.js";

/** The letters that an export goes through. */
export interface Scope {
  /** All of the work list. */
  isWhole: boolean;
  letters(): Iterable<[Case, Patient]>;
  patients(): Iterable<Patient>;
}

type Wanted = Pick<Case, "id"> & Partial<Pick<Case, "name" | "source">>;

const FILES_OF_RUN = `SELECT results.case_id AS id, name, source
  FROM results JOIN documents ON documents.id = document_id JOIN sources ON sources.id = source_id WHERE run_id = ?`;

/**
 * The work list, or one run with a row for each of its files, copies too. `documents` limits the run to those of one
 * `extract` call, whose tumors are merged with all other letters; else a run's letters are merged only with each other.
 */
export function scopeOf(store: Store, { run, masterOf }: PatientScope, documents?: number[]): Scope {
  refresh(store);
  const merging = { run, masterOf, withOthers: documents !== undefined };
  const wanted = (): Wanted[] => {
    if (run === undefined) return caseIds(store).map((id) => ({ id }));
    if (documents) return documents.flatMap((id) => store.all<Wanted>(`${FILES_OF_RUN} AND document_id = ?`, run, id));
    return store.all(`${FILES_OF_RUN} GROUP BY results.case_id, source_id ORDER BY min(results.id)`, run);
  };

  function* letters(): Generator<[Case, Patient]> {
    // A patient is merged once, and waits here for the other letters.
    const waiting = new Map<number, Patient>();
    for (const one of wanted()) {
      const patient = waiting.get(one.id) ?? patientOfCase(store, one.id, merging);
      if (!waiting.has(one.id)) for (const { id } of patient.cases) waiting.set(id, patient);
      waiting.delete(one.id);
      const found = patient.cases.find(({ id }) => id === one.id);
      if (found) yield [{ ...found, ...one }, patient];
    }
  }

  function* patientsOfCall(): Generator<Patient> {
    const [own, met] = [new Set(wanted().map(({ id }) => id)), new Set<string | number>()];
    for (const [found, patient] of letters()) {
      if (met.has(patient.id ?? found.id)) continue;
      met.add(patient.id ?? found.id);
      const tumors = patient.tumors.filter(({ sources }) => sources.some((source) => own.has(source.case.id)));
      const named = new Set(tumors.flatMap(({ sources }) => sources.map((source) => source.case.id)));
      yield { ...patient, tumors, cases: patient.cases.filter(({ id }) => own.has(id) || named.has(id)) };
    }
  }

  return {
    isWhole: run === undefined,
    letters,
    patients: documents ? patientsOfCall : () => allPatients(store, merging),
  };
}
