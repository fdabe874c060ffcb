import type { ComorbidityDecision, NewComorbidityDecision } from "../cases/comorbidities.js";
import type { Store } from "./store.js";

/** The decisions in force on a case's comorbidities, in their order. */
export function comorbidityDecisionsOn(store: Store, id: number, patient: string | null): ComorbidityDecision[] {
  // A letter that goes to another patient leaves behind what was decided on it together with letters that stay.
  const rows = store.all<Omit<ComorbidityDecision, "shown"> & { shown: string }>(
    `SELECT own.document_id AS "case", icd10, verdict, shown, action_id AS action, acted_by AS by, acted_at AS at
     FROM comorbidity_decisions own JOIN actions ON actions.id = action_id
     WHERE own.document_id = ? AND undone_at IS NULL AND (actions.patient IS ? OR NOT EXISTS (
       SELECT 1 FROM comorbidity_decisions other JOIN document_patients who USING (document_id)
       WHERE other.action_id = own.action_id AND other.icd10 = own.icd10 AND who.patient = actions.patient))
     ORDER BY action_id`,
    id,
    patient,
  );
  return rows.map((row) => ({ ...row, shown: JSON.parse(row.shown) }));
}

export function saveComorbidityDecisions(store: Store, action: number, decided: NewComorbidityDecision[]): void {
  for (const { case: id, icd10, verdict, shown } of decided) {
    const row = { document_id: id, action_id: action, icd10, verdict, shown: JSON.stringify(shown) };
    store.insert("comorbidity_decisions", row);
  }
}
