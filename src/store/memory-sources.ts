// A result names the confirmed cases that it drew on by number alone, so that no name of theirs outlives `forget`.
import type { Outcome } from "../fields/result.js";
import type { MemorySource } from "../fields/tumor.js";
import { removeAnswers } from "./answers.js";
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
  return store.value<string>(sql, source.case, source.addedAt);
}

/** For a result that was under way while one of its examples was forgotten. */
export function withoutForgotten(store: Store, outcome: Outcome): Outcome {
  if (!outcome.examples?.some((source) => isForgotten(store, source))) return outcome;
  const tumors = outcome.tumors.map(({ reasoning, ...tumor }) => tumor);
  return { ...outcome, tumors, setAside: outcome.setAside.map(({ reasoning, ...mention }) => mention) };
}

/** Removes what the deletion of documents leaves of them in the memory, and counts the answers that go with it. */
export function purgeMemory(store: Store, documentIds: number[]): number {
  let answers = 0;
  // Reasoning may quote its examples and become part of an example in turn, so follow the chain.
  for (let quoted = documentIds; quoted.length > 0; ) {
    quoted = clearReasoning(store, quoted);
    for (const id of quoted) {
      store.run("DELETE FROM memory WHERE document_id = ? AND origin = 'review'", id);
      store.run("INSERT OR IGNORE INTO memory_due VALUES (?)", id);
      answers += removeAnswers(store, store.value("SELECT content_id FROM documents WHERE id = ?", id) ?? null);
    }
  }
  // FTS5 only marks a row as deleted, and keeps its tokens.
  store.run("INSERT INTO memory_index (memory_index) VALUES ('rebuild')");
  return answers;
}

/** Deletes the reasoning of each result that was shown one of these examples. Gives the documents that lost some. */
function clearReasoning(store: Store, examples: number[]): number[] {
  const results = store.all<{ id: number; documentId: number }>(
    `SELECT DISTINCT results.id, document_id AS documentId FROM results, json_each(examples) example
     WHERE examples IS NOT NULL AND example.value ->> 'case' IN (SELECT value FROM json_each(?))`,
    JSON.stringify(examples),
  );
  return results.flatMap(({ id, documentId }) => {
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
    return cleared.length > 0 ? [documentId] : [];
  });
}
