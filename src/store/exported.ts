import type { Store } from "./store.js";

/** What a recipient has been told of a letter, a patient or a patient's tumor. */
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

/** Documents that have been forgotten meanwhile are skipped. */
export function saveExported(store: Store, kind: string, { item, hash, documents, patient, code }: ExportedItem): void {
  const insert = `INSERT INTO exported (kind, item, hash, patient, code, document_id)
    SELECT ?, ?, ?, ?, ?, id FROM documents WHERE id = ?`;
  store.run("DELETE FROM exported WHERE kind = ? AND item = ?", kind, item);
  for (const id of documents) store.run(insert, kind, item, hash, patient, code, id);
}

export function isTrialFile(store: Store, sha256: string): boolean {
  return store.get("SELECT 1 FROM trial_files WHERE sha256 = ?", sha256) !== undefined;
}

export function saveTrialFile(store: Store, sha256: string): void {
  store.run("INSERT OR IGNORE INTO trial_files VALUES (?)", sha256);
}
