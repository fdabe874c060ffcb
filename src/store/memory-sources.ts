// A result names the confirmed cases that it drew on by number alone, so that no name of theirs outlives `forget`.
import type { MemorySource, Outcome } from "../extraction/result.js";
import type { Store } from "./store.js";

function withSources(outcome: Outcome, change: (source: MemorySource) => MemorySource): Outcome {
  const tumors = outcome.tumors.map((tumor) =>
    tumor.learntFrom ? { ...tumor, learntFrom: change(tumor.learntFrom) } : tumor,
  );
  return { ...outcome, tumors, ...(outcome.examples && { examples: outcome.examples.map(change) }) };
}

export function withoutNames(outcome: Outcome): Outcome {
  return withSources(outcome, (source) => ({ ...source, document: null }));
}

export function withNames(store: Store, outcome: Outcome): Outcome {
  return withSources(outcome, (source) => {
    const document = nameOf(store, source) ?? null;
    return { ...source, document, case: document === null ? null : source.case };
  });
}

export function isForgotten(store: Store, source: MemorySource): boolean {
  return nameOf(store, source) === undefined;
}

function nameOf(store: Store, source: MemorySource): string | undefined {
  const sql =
    "SELECT name FROM documents JOIN sources ON sources.id = source_id WHERE documents.id = ? AND added_at = ?";
  return store.column<string>(sql, source.case, source.addedAt)[0];
}

/** Removes what the deletion of documents leaves of them in the memory. */
export function purgeMemory(store: Store, documentIds: number[]): void {
  // A model's reasoning about another letter may quote its examples.
  const tainted = store.all<{ id: number; documentId: number }>(
    `SELECT DISTINCT results.id, document_id AS documentId FROM results, json_each(examples) example
     WHERE examples IS NOT NULL AND example.value ->> 'case' IN (SELECT value FROM json_each(?))`,
    JSON.stringify(documentIds),
  );
  for (const { id, documentId } of tainted) {
    store.run(
      `UPDATE results SET set_aside =
         (SELECT json_group_array(json_remove(value, '$.reasoning')) FROM json_each(set_aside)) WHERE id = ?`,
      id,
    );
    const cleared = store.all(
      `UPDATE findings SET detail = json_remove(detail, '$.reasoning')
       WHERE result_id = ? AND detail -> 'reasoning' IS NOT NULL RETURNING position`,
      id,
    );
    if (cleared.length === 0) continue;
    store.run("DELETE FROM memory WHERE document_id = ? AND origin = 'review'", documentId);
    store.run("INSERT OR IGNORE INTO memory_due VALUES (?)", documentId);
  }
  // FTS5 only marks a row as deleted, and keeps its tokens.
  store.run("INSERT INTO memory_index (memory_index) VALUES ('rebuild')");
}
