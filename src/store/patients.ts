import { group as groupBy } from "d3-array";
import type { Case } from "../cases/case.js";
import type { CaseFilter } from "../cases/case-row.js";
import { mergePatient } from "../cases/merge-patient.js";
import type { Patient, PatientTumor } from "../cases/patient.js";
import { siteOf } from "../cases/tumor-ids.js";
import { refresh, toWhere } from "./case-list.js";
import { loadCase } from "./cases.js";
import { knownTumorsOf } from "./known-tumors.js";
import type { Store } from "./store.js";

/** SQL: the cases of the given run, or those of the work list if the run is null. */
const IN_RUN =
  "(? IS NULL AND listed OR EXISTS (SELECT 1 FROM results WHERE run_id = ? AND document_id = cases.document_id))";

function assemble(store: Store, patient: string | null, cases: Case[]): Patient {
  const kept = cases
    .filter(({ tumors }) => tumors.some(({ registryId }) => registryId !== null))
    .flatMap(({ id }) =>
      store.all<{ id: number; site: string }>(
        "SELECT id, registry_site AS site FROM tumors WHERE document_id = ? AND registry_site NOT NULL",
        id,
      ),
    );
  const known = patient === null ? [] : knownTumorsOf(store, patient);
  return mergePatient(patient, cases, known, new Map(kept.map(({ id, site }) => [id, site])));
}

/** The summaries must be fresh. */
function readPatient(store: Store, patient: string, run: number | undefined): Patient | undefined {
  const sql = `SELECT document_id FROM cases WHERE patient = ? AND ${IN_RUN} ORDER BY document_id`;
  const cases = store
    .column<number>(sql, patient, run ?? null, run ?? null)
    .flatMap((id) => loadCase(store, id, run) ?? []);
  return cases.length > 0 ? assemble(store, patient, cases) : undefined;
}

/** Undefined if no letter is the patient's. `run` is as for `loadCase`. */
export function loadPatient(store: Store, patient: string, run?: number): Patient | undefined {
  refresh(store);
  return readPatient(store, patient, run);
}

/** Gives each case its patient's merged record. A case that names no patient is merged with nothing. */
export function patientFinder(store: Store, run?: number): (found: Case) => Patient {
  refresh(store);
  return (found) => {
    const patient = found.patient === null ? undefined : readPatient(store, found.patient, run);
    if (patient?.cases.some(({ id }) => id === found.id)) return patient;
    return assemble(store, found.patient, [...(patient?.cases ?? []), found]);
  };
}

/** In the order of their first letters. The store may be written to between two of them. */
export function* allPatients(store: Store, run?: number): Generator<Patient> {
  refresh(store);
  const sql = `SELECT document_id AS id, patient FROM cases WHERE ${IN_RUN} ORDER BY document_id`;
  const rows = store.all<{ id: number; patient: string | null }>(sql, run ?? null, run ?? null);
  for (const [key, letters] of groupBy(rows, ({ id, patient }) => patient ?? id)) {
    const cases = letters.flatMap(({ id }) => loadCase(store, id, run) ?? []);
    if (cases.length > 0) yield assemble(store, typeof key === "string" ? key : null, cases);
  }
}

/** By id, those with a letter that has all the words. */
export function listPatients(
  store: Store,
  { search }: Pick<CaseFilter, "search">,
  offset: number,
  limit: number,
): { patients: Patient[]; total: number } {
  const { sql, values } = toWhere(store, { search });
  const ids = store.column<string>(
    `SELECT DISTINCT patient FROM cases WHERE patient NOT NULL AND ${sql} ORDER BY patient`,
    ...values,
  );
  // An exact match of the patient's number comes first.
  const exact = ids.indexOf(search?.trim() ?? "");
  if (exact > 0) ids.unshift(...ids.splice(exact, 1));
  const patients = ids.slice(offset, offset + limit).flatMap((id) => readPatient(store, id, undefined) ?? []);
  return { patients, total: ids.length };
}

/** For an export to call, so that no later correction or letter changes the tumor's id. */
export function keepTumorId(store: Store, { tumorId, formerIds, sources, values }: PatientTumor): void {
  const patient = sources[0]?.case.patient ?? null;
  // Mentions that were exported under another id keep it, in case they turn out to be a separate tumor.
  const free = sources.filter(({ tumor }) => !formerIds.includes(tumor.registryId ?? ""));
  const holders = free.length > 0 ? free : sources;
  store.transaction(() => {
    store.run(
      `UPDATE tumors SET registry_id = NULL, registry_patient = NULL, registry_site = NULL
       WHERE registry_patient = ? AND registry_id = ?`,
      patient,
      tumorId,
    );
    for (const { tumor } of holders) {
      const sql = "UPDATE tumors SET registry_id = ?, registry_patient = ?, registry_site = ? WHERE id = ?";
      store.run(sql, tumorId, patient, siteOf(values), tumor.id);
    }
  });
}
