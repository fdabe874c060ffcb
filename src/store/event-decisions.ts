import { rollup } from "d3-array";
import type { Signature } from "../cases/decision.js";
import type { DecidedEvent } from "../cases/events/decide.js";
import type { EventDecision } from "../cases/events/mention.js";
import type { Store } from "./store.js";

/** The decisions in force on a case's events, by the mention's key and in their order. */
export function eventDecisionsOn(store: Store, id: number, patient: string | null): Map<string, EventDecision[]> {
  // A letter that goes to another patient leaves behind what was decided on it together with letters that stay.
  const rows = store.all<Signature & Record<"key" | "detail", string> & { action: number }>(
    `SELECT key, own.detail, action_id AS action, acted_by AS by, acted_at AS at
     FROM event_decisions own JOIN actions ON actions.id = action_id
     WHERE own.document_id = ? AND undone_at IS NULL AND (actions.patient IS ? OR NOT EXISTS (
       SELECT 1 FROM event_decisions other
       WHERE other.action_id = own.action_id AND other.detail ->> 'id' = own.detail ->> 'id'
         AND (SELECT patient FROM document_patients WHERE document_id = other.document_id) = actions.patient))
     ORDER BY action_id`,
    id,
    patient,
  );
  return rollup(
    rows,
    (own) => own.map(({ key, detail, ...signed }) => ({ ...JSON.parse(detail), ...signed })),
    ({ key }) => key,
  );
}

export function saveEventDecisions(store: Store, action: number, decided: DecidedEvent[]): void {
  for (const { case: id, key, ...detail } of decided) {
    store.run("INSERT OR REPLACE INTO event_decisions VALUES (?, ?, ?, ?)", id, action, key, JSON.stringify(detail));
  }
}
