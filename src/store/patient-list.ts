import { group } from "d3-array";
import type { Case } from "../cases/case.js";
import type { Patient, Standing } from "../cases/patient.js";
import { toWhere } from "./case-list.js";
import { numberOf } from "./patient-numbers.js";
import { assemble, type PatientScope } from "./patients.js";
import type { Store } from "./store.js";
import { refresh } from "./summaries.js";

/** SQL: the cases of the given run, or those of the work list if the run is null. */
const IN_RUN =
  "(? IS NULL AND listed OR EXISTS (SELECT 1 FROM results WHERE run_id = ? AND case_id = cases.document_id))";

function casesOf(store: Store, patient: string, run: number | null = null): number[] {
  return store.column(
    `SELECT document_id FROM cases WHERE patient = ? AND ${IN_RUN} ORDER BY document_id`,
    patient,
    run,
    run,
  );
}

/** Undefined if no letter is the patient's. */
export function loadPatient(store: Store, stated: string): Patient | undefined {
  refresh(store);
  const patient = numberOf(store, stated);
  const cases = casesOf(store, patient);
  return cases.length > 0 ? assemble(store, patient, cases) : undefined;
}

/** Gives a case's patient. A case that names none is merged with nothing. The summaries must be fresh. */
export function patientOfCase(store: Store, id: number, scope: PatientScope = {}): Patient {
  const patient = store.value<string | null>("SELECT patient FROM document_patients WHERE document_id = ?", id) ?? null;
  const cases = patient === null ? [] : casesOf(store, patient, scope.withOthers ? null : scope.run);
  return assemble(store, patient, cases.includes(id) ? cases : [...cases, id], scope);
}

/** A case as its patient's other letters leave it, and that patient. */
export function loadInPatient(store: Store, id: number): [Case, Patient] | undefined {
  refresh(store);
  const patient = patientOfCase(store, id);
  const found = patient.cases.find((one) => one.id === id);
  return found && [found, patient];
}

/** In the order of their first letters. The store may be written to between two of them. */
export function* allPatients(store: Store, scope: PatientScope = {}): Generator<Patient> {
  refresh(store);
  const sql = `SELECT document_id AS id, patient FROM cases WHERE ${IN_RUN} ORDER BY document_id`;
  const rows = store.all<{ id: number; patient: string | null }>(sql, scope.run ?? null, scope.run ?? null);
  for (const [key, letters] of group(rows, ({ id, patient }) => patient ?? id)) {
    const patient = assemble(
      store,
      typeof key === "string" ? key : null,
      letters.map(({ id }) => id),
      scope,
    );
    if (patient.cases.length > 0) yield patient;
  }
}

export interface PatientFilter {
  /** As for the work list. One letter must have all the words. */
  search?: string;
  only?: "open" | "asks" | Standing;
}

/** Those with something to check first; an exact match of the number goes before all. */
export function patientIds(store: Store, { search, only }: PatientFilter): { id: string; open: number }[] {
  const { sql, values } = toWhere(store, { search });
  const having = !only ? "1" : only === "open" || only === "asks" ? `cases.${only}` : `instr(standings, '${only}')`;
  return store.all(
    `SELECT patient AS id, sum(open) AS open FROM cases WHERE patient NOT NULL AND listed GROUP BY patient
     HAVING max(${sql}) AND max(${having}) ORDER BY patient = ? DESC, max(cases.open) DESC, patient`,
    ...values,
    numberOf(store, search?.trim() ?? ""),
  );
}
