import type { Case } from "../cases/case.js";
import type { ComorbidityDecision, NewComorbidityDecision } from "../cases/comorbidities.js";
import type { ComorbiditySources } from "../cases/decide-comorbidities.js";
import { evidenceAt } from "../extraction/evidence.js";
import { loadDiagnosisCatalog } from "./catalog.js";
import { readingOf } from "./documents.js";
import { holdsForPatient } from "./left-behind.js";
import type { Store } from "./store.js";

/** The decisions in force on a case's comorbidities, in their order. */
export function comorbidityDecisionsOn(store: Store, id: number, patient: string | null): ComorbidityDecision[] {
  const rows = store.all<Omit<ComorbidityDecision, "shown"> & { shown: string }>(
    `SELECT own.document_id AS "case", icd10, verdict, shown, action_id AS action, acted_by AS by, acted_at AS at
     FROM comorbidity_decisions own JOIN actions ON actions.id = action_id
     WHERE own.document_id = ? AND undone_at IS NULL AND ${holdsForPatient("comorbidity_decisions")}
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

export function comorbiditySources(store: Store, { document, run }: Case): ComorbiditySources {
  return {
    coded: (code) => {
      const coded = loadDiagnosisCatalog(store).resolve(code);
      return coded?.icd10Full === code ? coded : undefined;
    },
    quoted: (words) => {
      const reading = readingOf(store, document, run);
      return reading && words.end <= reading.text.length ? evidenceAt(reading, words) : undefined;
    },
  };
}
