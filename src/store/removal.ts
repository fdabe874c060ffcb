import { randomUUID } from "node:crypto";
import { sep } from "node:path";
import { removeAnswers } from "./answers.js";
import { type DocumentKey, fingerprintOf, rowFingerprint } from "./documents.js";
import { purgeMemory } from "./memory-sources.js";
import type { Store } from "./store.js";

export interface StoredDocument extends DocumentKey {
  id: number;
  sourceId: number;
  contentId: number | null;
  addedAt: string;
  /** Its patient by a reviewer, a table or a pattern. `patient` is the table's alone. */
  owner: string | null;
}

export function listDocuments(store: Store): StoredDocument[] {
  return store.all(
    `SELECT documents.id, source_id AS sourceId, content_id AS contentId, added_at AS addedAt,
       path, name, documents.patient, who.patient AS owner, format, sha256
     FROM documents JOIN document_patients who ON who.document_id = documents.id
       JOIN sources ON sources.id = source_id LEFT JOIN contents ON contents.id = content_id
     ORDER BY documents.id`,
  );
}

export interface KnownRow {
  patient: string;
  id: string;
  addedAt: string;
}

/** The imported tumors of these patients, or else of all. */
export function listKnownTumors(store: Store, patients?: string[]): KnownRow[] {
  const sql = "SELECT patient, registry_id AS id, added_at AS addedAt FROM known_tumors";
  return patients
    ? [...new Set(patients)].flatMap((id) => store.all<KnownRow>(`${sql} WHERE patient = ?`, id))
    : store.all(sql);
}

/** Deletes imported tumors, and the patients' registry ids on letters that were since given to another patient. */
export function removePatients(store: Store, known: KnownRow[], patients: string[]): void {
  for (const { patient, id } of known)
    store.run("DELETE FROM known_tumors WHERE patient = ? AND registry_id = ?", patient, id);
  for (const patient of patients) {
    store.run(
      "UPDATE tumors SET registry_id = NULL, registry_patient = NULL, registry_site = NULL WHERE registry_patient = ?",
      patient,
    );
  }
  // This random fingerprint bars nothing. It only makes `eraseTraces` rewrite the file.
  if (known.length > 0) store.run("INSERT INTO forgotten VALUES (?, ?, 0)", randomUUID(), new Date().toISOString());
}

export interface Removed {
  answers: number;
  /** A study cannot be scored with a snippet missing, so it goes too. Its other answers stay for the next run. */
  studies: number;
}

/** Keeps the documents from coming back. `eraseTraces` must follow once they are removed. */
export function barDocuments(store: Store, documents: StoredDocument[]): void {
  const now = new Date().toISOString();
  for (const document of documents) {
    for (const bar of [fingerprintOf(document), rowFingerprint(document, document.patient === null)]) {
      if (bar) store.run("INSERT OR REPLACE INTO forgotten VALUES (?, ?, 0)", bar, now);
    }
  }
}

/** Deletes the documents with all that hangs on them. */
export function removeDocuments(store: Store, documents: StoredDocument[]): Removed {
  const removed = { answers: 0, studies: 0 };
  return store.transaction(() => {
    for (const { id, sourceId, contentId } of documents) {
      removed.studies += store.all(
        "DELETE FROM studies WHERE id IN (SELECT study_id FROM study_snippets WHERE document_id = ?) RETURNING id",
        id,
      ).length;
      store.run("DELETE FROM documents WHERE id = ?", id);
      if (!store.get("SELECT 1 FROM documents WHERE source_id = ?", sourceId)) {
        store.run("DELETE FROM sources WHERE id = ?", sourceId);
      }
      // Another patient's row may have the very same words.
      if (store.get("SELECT 1 FROM documents WHERE content_id = ?", contentId)) continue;
      removed.answers += removeAnswers(store, contentId);
      store.run("DELETE FROM contents WHERE id = ?", contentId);
    }
    const ids = documents.map(({ id }) => id);
    if (ids.length > 0) removed.answers += purgeMemory(store, ids);
    removeInputs(store, [...new Set(documents.map(({ path }) => path))]);
    return removed;
  });
}

export function isWithin(path: string, root: string): boolean {
  return (
    path.startsWith(root) &&
    (path === root || [root.at(-1), path[root.length]].some((end) => end === sep || end === "/"))
  );
}

/** A run names its files and folders, and their names may be the patient's. */
function removeInputs(store: Store, gone: string[]): void {
  const kept = store.column<string>("SELECT DISTINCT path FROM sources");
  const isGone = (input: string): boolean =>
    gone.some((path) => isWithin(path, input)) && !kept.some((path) => isWithin(path, input));
  for (const { id, inputs } of store.all<{ id: number; inputs: string }>("SELECT id, inputs FROM runs")) {
    const left = JSON.parse(inputs).filter((input: string) => !isGone(input));
    store.run("UPDATE runs SET inputs = ? WHERE id = ?", JSON.stringify(left), id);
  }
}

/** Rewrites the file if anything has been forgotten since the last rewrite, even by a command that was killed. */
export function eraseTraces(store: Store): void {
  const last = store.value("SELECT max(rowid) FROM forgotten WHERE NOT erased");
  if (!last) return;
  store.rewrite();
  store.run("UPDATE forgotten SET erased = 1 WHERE rowid <= ? AND NOT erased", last);
}
