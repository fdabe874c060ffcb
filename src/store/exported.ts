import type { Store } from "./store.js";

/** What an export said of a letter, a patient or a patient's tumor. */
export interface ExportedItem {
  item: string;
  hash: string;
  documents: number[];
  patient: string | null;
  code: string | null;
}

export function exportedHash(store: Store, kind: string, item: string): string | undefined {
  return store.value<string>("SELECT hash FROM exported WHERE kind = ? AND item = ? LIMIT 1", kind, item);
}

export function exportedItems(store: Store, kind: string): string[] {
  return store.column("SELECT DISTINCT item FROM exported WHERE kind = ?", kind);
}

export function exportedDocuments(
  store: Store,
  kind: string,
  item: string,
): ({ id: number; name: string } & Pick<ExportedItem, "patient" | "code">)[] {
  return store.all(
    `SELECT documents.id, name, exported.patient, code FROM exported JOIN documents ON documents.id = document_id
       JOIN sources ON sources.id = source_id WHERE kind = ? AND item = ?`,
    kind,
    item,
  );
}

/** An item without documents is removed. Documents that have been forgotten meanwhile are skipped. */
export function saveExported(store: Store, kind: string, exported: ExportedItem[]): void {
  const insert = `INSERT INTO exported (kind, item, hash, patient, code, document_id)
    SELECT ?, ?, ?, ?, ?, id FROM documents WHERE id = ?`;
  store.transaction(() => {
    for (const { item, hash, documents, patient, code } of exported) {
      store.run("DELETE FROM exported WHERE kind = ? AND item = ?", kind, item);
      for (const id of documents) store.run(insert, kind, item, hash, patient, code, id);
    }
  });
}
