import type { Action } from "../cases/actions.js";
import type { Dismissal } from "../cases/case.js";
import type { Signature } from "../cases/decision.js";
import type { EventFields, NewEventDecision } from "../cases/events/mention.js";
import type { NewOwnDecision } from "../cases/own/case-field.js";
import type { EventKind } from "../fields/events/event.js";
import type { TumorValues } from "../fields/values.js";
import type { PartialDate } from "../text/partial-date.js";
import type { Store } from "./store.js";

/** One action, for people to read. */
export interface Step extends Signature {
  id: number;
  /** The case on which it was taken. */
  case: number;
  kind: Action["kind"];
  /** The patient that it gave the letter. */
  patient: string | null;
  dismissal: Dismissal | null;
  /** The categories of the tumors or comorbidities that it is about. */
  codes: string[];
  corrections: Partial<TumorValues>;
  /** The events that it is about. */
  events: { kind: EventKind; date: PartialDate | null; corrected: EventFields }[];
  /** The own fields that it decides, without those that closing a letter confirms. */
  fields: Pick<NewOwnDecision, "key" | "value">[];
  undone: Signature | null;
}

/** What was done to these cases or, on other letters, to their tumors and events. The latest comes first. */
export function historyOf(store: Store, cases: number[]): Step[] {
  const rows = store.all<
    Omit<Step, "codes" | "corrections" | "events" | "fields" | "undone"> &
      Record<"codes" | "corrections" | "events" | "fields" | "undone", string>
  >(
    `WITH chosen AS (SELECT value AS id FROM json_each(?))
     SELECT id, document_id AS "case", kind, iif(kind = 'patient', detail, NULL) AS patient, note AS dismissal,
       acted_by AS by, acted_at AS at,
       iif(undone_at IS NULL, 'null', json_object('by', undone_by, 'at', undone_at)) AS undone,
       (SELECT json_group_array(DISTINCT icd10) FROM (
          SELECT icd10 FROM decisions JOIN tumors ON tumors.id = tumor_id WHERE action_id = actions.id AND icd10 NOT NULL
          UNION ALL SELECT icd10 FROM comorbidity_decisions WHERE action_id = actions.id)) AS codes,
       (SELECT json_group_object(field, json(value)) FROM decisions WHERE action_id = actions.id AND is_correction) AS corrections,
       (SELECT json_group_array(json(detail)) FROM (SELECT DISTINCT own.detail FROM event_decisions own WHERE action_id = actions.id)) AS events,
       (SELECT json_group_array(DISTINCT json_object('key', key, 'value', own.detail -> 'value')) FROM own_decisions own WHERE action_id = actions.id AND kind = 'field') AS fields
     FROM actions WHERE id IN (
       SELECT id FROM actions WHERE document_id IN chosen UNION
       SELECT action_id FROM comorbidity_decisions WHERE document_id IN chosen UNION
       SELECT action_id FROM event_decisions WHERE document_id IN chosen UNION
       SELECT action_id FROM tumors JOIN decisions ON tumor_id = tumors.id WHERE tumors.document_id IN chosen AND is_inherited)
     ORDER BY id DESC`,
    JSON.stringify(cases),
  );
  return rows.map(({ codes, corrections, events, fields, undone, ...step }) => ({
    ...step,
    fields: JSON.parse(fields),
    events: JSON.parse(events).map(({ kind, confirmed, corrected }: NewEventDecision) => ({
      ...{ kind, corrected },
      date: corrected.date ?? confirmed.date ?? null,
    })),
    ...{ codes: JSON.parse(codes), corrections: JSON.parse(corrections), undone: JSON.parse(undone) },
  }));
}
