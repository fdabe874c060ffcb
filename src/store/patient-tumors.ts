import type { Case } from "../cases/case.js";
import type { Patient, PatientTumor } from "../cases/patient.js";
import type { KeptTumor } from "../cases/tumor-ids.js";
import { pick } from "../fields/values.js";
import type { Store } from "./store.js";

/** The patient's, and those that one of the letters was given before it had a patient. */
export function keptTumorsOf(store: Store, patient: string | null, cases: Case[]): KeptTumor[] {
  const rows = store.all<Omit<KeptTumor, "isDelivered" | "mentions"> & { isDelivered: number; mentions: string }>(
    `SELECT registry_id AS id, is_delivered AS isDelivered, code, side, first_diagnosis AS firstDiagnosis,
       (SELECT json_group_array(tumor_id) FROM tumor_mentions WHERE patient_tumor_id = kept.id) AS mentions
     FROM patient_tumors kept WHERE kept.id IN (
       SELECT id FROM patient_tumors WHERE patient = ? UNION
       SELECT id FROM tumor_mentions CROSS JOIN patient_tumors ON id = patient_tumor_id
       WHERE tumor_id IN (SELECT value FROM json_each(?)) AND patient IS NULL)
     ORDER BY kept.id`,
    patient,
    JSON.stringify(cases.flatMap(({ tumors }) => tumors.map(({ id }) => id))),
  );
  return rows.map((row) => ({ ...row, isDelivered: row.isDelivered === 1, mentions: JSON.parse(row.mentions) }));
}

/** A tumor's id as a file names it. */
export interface NamedTumor extends Omit<KeptTumor, "isDelivered">, Pick<PatientTumor, "formerIds"> {
  patient: string | null;
  isHospitals: boolean;
}

export function namedTumor(
  { id: patient }: Pick<Patient, "id">,
  { tumorId, values, sources, formerIds, known }: PatientTumor,
): NamedTumor {
  return {
    ...{
      patient,
      id: tumorId,
      formerIds,
      isHospitals: known?.id === tumorId,
      mentions: sources.map(({ tumor }) => tumor.id),
    },
    ...pick(values, ["code", "side", "firstDiagnosis"]),
  };
}

/** So that no later correction or letter changes the id. A trial leaves the hospital's ids to their import. */
export function keepTumor(store: Store, tumor: NamedTumor, isDelivered: boolean): void {
  const { patient, id, code, side, firstDiagnosis, formerIds, isHospitals } = tumor;
  if (isHospitals && !isDelivered) return;
  const mentions = JSON.stringify(tumor.mentions);
  const row =
    store.value("SELECT id FROM patient_tumors WHERE patient IS ? AND registry_id = ?", patient, id) ??
    store.value("SELECT id FROM patient_tumors WHERE patient IS NULL AND registry_id = ?", id) ??
    store.insert("patient_tumors", { registry_id: id, is_delivered: 0 });
  store.run(
    "UPDATE patient_tumors SET patient = ?, is_delivered = max(is_delivered, ?), code = ?, side = ?, first_diagnosis = ? WHERE id = ?",
    ...[patient, Number(isDelivered), code, side, firstDiagnosis, row],
  );
  // Mentions that were delivered under another id keep that too, in case they turn out to be a separate tumor.
  store.run(
    `DELETE FROM tumor_mentions WHERE patient_tumor_id = ? OR tumor_id IN (SELECT value FROM json_each(?)) AND EXISTS (
       SELECT 1 FROM patient_tumors WHERE id = patient_tumor_id AND patient IS ?
         AND registry_id NOT IN (SELECT value FROM json_each(?)))`,
    ...[row, mentions, patient, JSON.stringify(formerIds)],
  );
  store.run(
    "INSERT INTO tumor_mentions SELECT id, ? FROM tumors WHERE id IN (SELECT value FROM json_each(?))",
    row,
    mentions,
  );
  if (isDelivered)
    store.run(
      "DELETE FROM cases WHERE patient = ? AND NOT EXISTS (SELECT 1 FROM cases other, json_each(other.tumor_ids) WHERE other.patient = ? AND key = ?)",
      patient,
      patient,
      id,
    );
}
