import { sep } from "node:path";
import { group } from "d3-array";
import { hashJson } from "../files/hash.js";
import { removeAnswers } from "./answers.js";
import { type DocumentKey, fingerprintOf, rowFingerprint } from "./documents.js";
import { markForgotten } from "./forgotten.js";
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

export function listKnownTumors(store: Store): KnownRow[] {
  return store.all("SELECT patient, registry_id AS id, added_at AS addedAt FROM known_tumors");
}

/** Every patient number in any table. A backup is searched for a forgotten patient by the hashes of these. */
export function listPatients(store: Store): string[] {
  return store.column(`SELECT patient FROM document_patients WHERE patient NOT NULL
    UNION SELECT patient FROM known_tumors
    UNION SELECT registry_patient FROM tumors WHERE registry_patient NOT NULL`);
}

export interface PatientRemoval {
  id: string;
  /** False where only a retention period has run out, and the patient's newer data stay. */
  isWhole: boolean;
  /** What was stored later stays. Default: nothing stays. */
  upTo?: string;
}

/** Unlike a document's, this fingerprint bars nothing. It tells a backup whose data to remove. */
export function patientFingerprint(id: string, isWhole: boolean): string {
  return hashJson({ forgottenPatient: id, isWhole });
}

export interface Removal {
  /** Every document of the store. */
  all: StoredDocument[];
  documents: StoredDocument[];
  patients: PatientRemoval[];
  /** A document that stays although its patient goes. */
  isSpared?(document: StoredDocument): boolean;
}

export interface Reach {
  documents: StoredDocument[];
  known: KnownRow[];
}

/** What `removeFromStore` would remove: the documents, the patients' documents, their copies, and imported tumors. */
export function reachOf(store: Store, { all, documents, patients, isSpared }: Removal): Reach {
  const byId = group(patients, ({ id }) => id);
  const isDue = (patient: string | null, addedAt: string): boolean =>
    patient !== null && (byId.get(patient) ?? []).some(({ upTo }) => !upTo || addedAt <= upTo);
  const owned = all.filter((document) => isDue(document.owner, document.addedAt) && !isSpared?.(document));
  const fingerprints = new Set([...documents, ...owned].map(fingerprintOf));
  return {
    documents: all.filter((document) => fingerprints.has(fingerprintOf(document))),
    known: listKnownTumors(store).filter(({ patient, addedAt }) => isDue(patient, addedAt)),
  };
}

/**
 * Removes these documents and these patients from this store, be it the database, a backup or a restored copy.
 * It runs in the caller's transaction, and `eraseTraces` must follow.
 */
export function removeFromStore(store: Store, removal: Removal): Reach & Removed {
  const reach = reachOf(store, removal);
  const now = new Date().toISOString();
  for (const document of reach.documents) {
    for (const bar of [fingerprintOf(document), rowFingerprint(document, document.patient === null)]) {
      if (bar) markForgotten(store, bar, now);
    }
  }
  for (const { patient, id } of reach.known) {
    store.run("DELETE FROM known_tumors WHERE patient = ? AND registry_id = ?", patient, id);
  }
  for (const patient of removal.patients) {
    markForgotten(store, patientFingerprint(patient.id, patient.isWhole), patient.upTo ?? now);
    if (patient.isWhole) removePatient(store, patient);
  }
  return { ...reach, ...removeDocuments(store, reach.documents) };
}

/** What is left of a patient outside their documents: registry ids on letters that were since given to another. */
function removePatient(store: Store, { id, upTo }: PatientRemoval): void {
  store.run(
    `UPDATE tumors SET registry_id = NULL, registry_patient = NULL, registry_site = NULL
     WHERE registry_patient = ? AND coalesce((SELECT added_at FROM documents WHERE id = document_id) <= ?, 1)`,
    id,
    upTo ?? null,
  );
}

export interface Removed {
  answers: number;
  /** A study cannot be scored with a snippet missing, so it goes too. Its other answers stay for the next run. */
  studies: number;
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

/** The path and each folder above it, with and without a closing separator. */
export function rootsOf(path: string): string[] {
  const roots = new Set([path]);
  for (let at = 0; at < path.length; at++) {
    if (path[at] === sep || path[at] === "/") roots.add(path.slice(0, at)).add(path.slice(0, at + 1));
  }
  return [...roots];
}

/** A run names its files and folders, and their names may be the patient's. */
function removeInputs(store: Store, paths: string[]): void {
  const gone = new Set(paths.flatMap(rootsOf));
  const kept = new Set(store.column<string>("SELECT DISTINCT path FROM sources").flatMap(rootsOf));
  const isGone = (input: string): boolean => gone.has(input) && !kept.has(input);
  for (const { id, inputs } of store.all<{ id: number; inputs: string }>("SELECT id, inputs FROM runs")) {
    const left = JSON.parse(inputs).filter((input: string) => !isGone(input));
    store.run("UPDATE runs SET inputs = ? WHERE id = ?", JSON.stringify(left), id);
  }
}

/**
 * Rewrites the file if anything has been forgotten since the last rewrite, even by a command that was killed. Then it
 * calls `elsewhere`, and if that fails, the next call repeats both.
 */
export function eraseTraces<T>(store: Store, elsewhere?: () => T): T | undefined {
  const last = store.value("SELECT max(rowid) FROM forgotten WHERE NOT erased");
  if (!last) return undefined;
  store.rewrite();
  const result = elsewhere?.();
  store.run("UPDATE forgotten SET erased = 1 WHERE rowid <= ? AND NOT erased", last);
  return result;
}
