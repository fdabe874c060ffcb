import type { KnownTumor } from "../cases/patient.js";
import type { Store } from "./store.js";

export function knownTumorsOf(store: Store, patient: string): KnownTumor[] {
  return store.all(
    `SELECT registry_id AS id, code, side, first_diagnosis AS firstDiagnosis
     FROM known_tumors WHERE patient = ? ORDER BY registry_id`,
    patient,
  );
}

export function countKnownTumors(store: Store): number {
  return store.value("SELECT count(*) FROM known_tumors") ?? 0;
}

/** An update keeps the time of the first import, which is what `forget --older-than` goes by. */
export function saveKnownTumor(store: Store, patient: string, tumor: KnownTumor): "added" | "updated" | "unchanged" {
  const { id, code, side, firstDiagnosis } = tumor;
  const isSame = store.value(
    "SELECT code = ? AND side IS ? AND first_diagnosis IS ? FROM known_tumors WHERE patient = ? AND registry_id = ?",
    ...[code, side, firstDiagnosis, patient, id],
  );
  if (isSame) return "unchanged";
  store.run(
    `INSERT INTO known_tumors VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET code = excluded.code, side = excluded.side, first_diagnosis = excluded.first_diagnosis`,
    ...[patient, id, code, side, firstDiagnosis, new Date().toISOString()],
  );
  return isSame === undefined ? "added" : "updated";
}

export function patientsWithLetters(store: Store): string[] {
  return store.column("SELECT DISTINCT patient FROM document_patients WHERE patient NOT NULL");
}
