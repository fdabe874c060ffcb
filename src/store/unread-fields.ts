import { definitionHash } from "../extraction/own/definitions.js";
import type { OwnField } from "../fields/own/definition.js";
import { HAS_BYTES } from "./documents.js";
import { storedFields } from "./own-fields.js";
import type { Store } from "./store.js";
import { refresh } from "./summaries.js";

/** The shown document of each readable case that no run has read for one of the own fields as it is defined now. */
export function unreadForFields(store: Store): number[] {
  const fields = storedFields(store);
  if (fields.length === 0) return [];
  refresh(store);
  const runs = store.all<{ id: number; asked: string }>(
    `SELECT id, coalesce(provenance -> '$.settings.fields', provenance -> '$.settings.turns[0].fields', '[]') AS asked
     FROM runs WHERE command = 'extract'`,
  );
  const unread = fields.flatMap((field) => {
    const isIt = (one: OwnField): boolean => one.key === field.key && definitionHash(one) === definitionHash(field);
    const asking = runs.filter(({ asked }) => JSON.parse(asked).some(isIt)).map(({ id }) => id);
    return store.column<number>(
      `SELECT min(own.id) FROM cases JOIN documents first ON first.id = cases.document_id
         JOIN documents own ON own.case_id = first.id AND own.content_id =
           coalesce((SELECT content_id FROM versions WHERE case_id = first.id ORDER BY id DESC), first.content_id)
         JOIN contents ON contents.id = own.content_id
       WHERE listed AND summary ->> 'status' != 'failed' AND ${HAS_BYTES} AND NOT EXISTS (
         SELECT 1 FROM results JOIN documents seen ON seen.id = results.document_id
         WHERE results.case_id = first.id AND seen.content_id = own.content_id AND status != 'failed'
           AND run_id IN (SELECT value FROM json_each(?)))
       GROUP BY first.id`,
      JSON.stringify(asking),
    );
  });
  return [...new Set(unread)];
}
