// A decision on a comorbidity and a ruling on an own field have a row on each letter that they cover. A letter that goes
// to another patient leaves them behind, unless all of those letters go, as when the patient's number is corrected.
import type { Store } from "./store.js";

/** For each table: the column that says what a row is about, and which rows hold across letters. */
const TABLES = {
  comorbidity_decisions: { subject: "icd10", isShared: "TRUE" },
  own_decisions: { subject: "key", isShared: "own.detail ->> 'isRuling'" },
};

/** SQL: whether the row `own`, joined with `actions`, holds on its letter. Its one parameter is the letter's patient. */
export function holdsForPatient(table: keyof typeof TABLES): string {
  const { subject, isShared } = TABLES[table];
  return `(NOT ${isShared} OR actions.patient IS ? OR NOT EXISTS (
    SELECT 1 FROM ${table} other JOIN document_patients who USING (document_id)
    WHERE other.action_id = own.action_id AND other.${subject} = own.${subject} AND who.patient = actions.patient))`;
}

/** Before a letter is removed: what others have left behind with it would hold on them again without it. */
export function dropLeftBehind(store: Store, id: number): void {
  const patientOf = (row: string): string =>
    `(SELECT patient FROM document_patients who WHERE who.document_id = ${row}.document_id)`;
  for (const [table, { subject }] of Object.entries(TABLES)) {
    store.run(
      `DELETE FROM ${table} AS own WHERE action_id IN (SELECT action_id FROM ${table} WHERE document_id = ?) AND EXISTS (
         SELECT 1 FROM ${table} going JOIN actions ON actions.id = going.action_id
         WHERE going.document_id = ? AND going.action_id = own.action_id AND going.${subject} = own.${subject}
           AND ${patientOf("going")} = actions.patient AND ${patientOf("own")} IS NOT actions.patient)`,
      ...[id, id],
    );
  }
}
