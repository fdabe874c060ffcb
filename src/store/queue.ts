import { type CountedSource, HAS_BYTES } from "./documents.js";
import { listDocuments, removeDocuments } from "./removal.js";
import type { Store } from "./store.js";

export interface Queued extends CountedSource {
  documentId: number;
  /** Why it could not be opened. */
  error: string | null;
}

export function enqueue(store: Store, documentId: number, row: number | null, error: string | null): void {
  store.run("INSERT OR REPLACE INTO queue VALUES (?, ?, ?, (SELECT max(id) FROM results))", documentId, row, error);
}

/** The open cases that failed and whose bytes are stored. */
export function queueFailed(store: Store): void {
  store.run(`INSERT OR IGNORE INTO queue (document_id)
    SELECT max(documents.id) FROM cases JOIN documents ON documents.case_id = document_id
      JOIN contents ON contents.id = content_id
    WHERE listed AND open AND summary ->> 'status' = 'failed' AND ${HAS_BYTES} GROUP BY document_id`);
}

export function queuedDocuments(store: Store): Queued[] {
  return store.all(`SELECT document_id AS documentId, name AS id, path, row, patient, occurrence, error
    FROM queue JOIN documents ON documents.id = document_id JOIN sources ON sources.id = source_id ORDER BY document_id`);
}

export function queueLength(store: Store): number {
  return store.value("SELECT count(*) FROM queue") ?? 0;
}

export function dequeue(store: Store, documentId: number): void {
  store.run("DELETE FROM queue WHERE document_id = ?", documentId);
}

/** An upload that was never read goes altogether, since no list would show it. */
export function clearQueue(store: Store): void {
  store.transaction(() => {
    const unread = new Set(
      store.column<number>("SELECT document_id FROM queue EXCEPT SELECT document_id FROM results"),
    );
    removeDocuments(
      store,
      listDocuments(store).filter(({ id }) => unread.has(id)),
    );
    store.run("DELETE FROM queue");
  });
}
