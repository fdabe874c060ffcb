import { sep } from "node:path";
import { group } from "d3-array";
import { hashJson } from "../files/hash.js";
import { removeAnswers } from "./answers.js";
import { type DocumentKey, fingerprintOf, rowFingerprint } from "./documents.js";
import { markForgotten } from "./forgotten.js";
import { dropLeftBehind } from "./left-behind.js";
import { purgeMemory } from "./memory-sources.js";
import { noteSkipped } from "./skipped.js";
import type { Store } from "./store.js";

export interface StoredDocument extends DocumentKey {
  id: number;
  sourceId: number;
  contentId: number | null;
  /** Null until it has been read for the work list. */
  caseId: number | null;
  addedAt: string;
  /** Its case's patient by a reviewer, a table or a pattern. `patient` is the table's alone. */
  owner: string | null;
}

export function listDocuments(store: Store): StoredDocument[] {
  return store.all(
    `SELECT documents.id, source_id AS sourceId, contents.id AS contentId, case_id AS caseId, added_at AS addedAt,
       path, name, documents.patient, who.patient AS owner, format, coalesce(text_sha256, sha256) AS sha256
     FROM documents JOIN document_patients who ON who.document_id = coalesce(case_id, documents.id)
       JOIN sources ON sources.id = source_id LEFT JOIN contents ON contents.id = documents.content_id
       LEFT JOIN row_cells ON row_cells.content_id = contents.id
     ORDER BY documents.id`,
  );
}

/** A documented tumor, or a patient's master data. */
export interface ImportedRow {
  table: "known_tumors" | "master_data";
  rowid: number;
  patient: string;
  /** The same in each import that has it. */
  key: string;
  addedAt: string;
}

export function listImported(store: Store): ImportedRow[] {
  return store.all(`SELECT 'known_tumors' AS "table", rowid, patient, json_array(patient, registry_id) AS key, added_at AS addedAt FROM known_tumors
    UNION ALL SELECT 'master_data', rowid, patient, patient, added_at FROM master_data`);
}

/** Every patient number in any table. A backup is searched for a forgotten patient by the hashes of these. */
export function listPatients(store: Store): string[] {
  return store.column(`SELECT * FROM (SELECT patient FROM document_patients UNION SELECT stated FROM document_patients
    UNION SELECT patient FROM known_tumors UNION SELECT patient FROM master_data UNION SELECT patient FROM patient_tumors
    UNION SELECT patient FROM actions UNION SELECT detail FROM actions WHERE kind = 'patient') WHERE patient NOT NULL`);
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
  imported: ImportedRow[];
}

/** What `removeFromStore` would remove: the documents, the patients' documents, their copies and versions, and imported rows. */
export function reachOf(store: Store, { all, documents, patients, isSpared }: Removal): Reach {
  const byId = group(patients, ({ id }) => id);
  const isDue = (patient: string | null, addedAt: string): boolean =>
    patient !== null && (byId.get(patient) ?? []).some(({ upTo }) => !upTo || addedAt <= upTo);
  const owned = all.filter((document) => isDue(document.owner, document.addedAt) && !isSpared?.(document));
  // A copy may be a version of another case, so both steps are repeated until nothing joins.
  let going = [...new Set([...documents, ...owned])];
  const fingerprints = new Map(all.map((document) => [document, fingerprintOf(document)]));
  for (let before = -1; going.length > before; ) {
    before = going.length;
    const [same, cases] = [
      new Set(going.map((one) => fingerprints.get(one))),
      new Set(going.map(({ caseId }) => caseId ?? 0)),
    ];
    going = all.filter((one) => same.has(fingerprints.get(one)) || (one.caseId !== null && cases.has(one.caseId)));
  }
  return { documents: going, imported: listImported(store).filter(({ patient, addedAt }) => isDue(patient, addedAt)) };
}

/**
 * Removes these documents and these patients from this store, be it the database, a backup or a restored copy.
 * It runs in the caller's transaction, and `eraseTraces` must follow.
 */
export function removeFromStore(store: Store, removal: Removal): Reach & Removed {
  const reach = reachOf(store, removal);
  const now = new Date().toISOString();
  for (const document of reach.documents) {
    dropLeftBehind(store, document.id);
    for (const bar of [fingerprintOf(document), rowFingerprint(document, document.patient === null)]) {
      if (bar) markForgotten(store, bar, now);
    }
  }
  for (const { table, rowid } of reach.imported) store.run(`DELETE FROM ${table} WHERE rowid = ?`, rowid);
  store.run(
    "DELETE FROM imports WHERE id NOT IN (SELECT import_id FROM known_tumors UNION SELECT import_id FROM master_data)",
  );
  for (const patient of removal.patients) {
    markForgotten(store, patientFingerprint(patient.id, patient.isWhole), patient.upTo ?? now);
    if (patient.isWhole) removePatient(store, patient);
  }
  return { ...reach, ...removeDocuments(store, reach.documents) };
}

/** What is left of a patient outside their documents: traces on letters that were since given to another. */
function removePatient(store: Store, { id, upTo = "9" }: PatientRemoval): void {
  const isDue = "document_id IN (SELECT id FROM documents WHERE added_at <= ?)";
  const hasMoved =
    "(SELECT patient FROM document_patients who WHERE who.document_id = tumors.document_id) IS NOT actions.patient";
  for (const sql of [
    `DELETE FROM patient_tumors WHERE patient = ? AND id IN
       (SELECT patient_tumor_id FROM tumor_mentions JOIN tumors ON tumors.id = tumor_id WHERE ${isDue})`,
    // These stayed behind with the patient's tumor, and would hold again without it.
    `DELETE FROM decisions WHERE is_inherited AND action_id IN (
       SELECT action_id FROM actions JOIN decisions ON action_id = actions.id JOIN tumors ON tumors.id = tumor_id
       WHERE patient = ? AND acted_at <= ? AND NOT ${hasMoved})`,
    `DELETE FROM delivered_documents WHERE document_id IN (SELECT document_id FROM actions WHERE patient = ? AND acted_at <= ?)`,
    `DELETE FROM exported WHERE patient = ? AND ${isDue}`,
    `DELETE FROM withdrawals WHERE patient = ? AND ${isDue}`,
    "UPDATE actions SET patient = NULL WHERE patient = ? AND acted_at <= ?",
    "UPDATE actions SET detail = NULL WHERE kind IN ('patient', 'vouch') AND detail = ? AND acted_at <= ?",
  ]) {
    store.run(sql, id, upTo);
  }
  const skipped = store.column<string>("SELECT path FROM skipped WHERE added_at <= ?", upTo);
  for (const path of skipped) if (holdsNumber(path, id)) noteSkipped(store, path, null);
}

/** As a whole, with or without leading zeros. */
export function holdsNumber(text: string, number: string): boolean {
  const bare = number.replace(/^0+(?=.)/, "");
  return (
    text.includes(bare) &&
    new RegExp(`(?<!\\d)0*${bare.replace(/[^\p{L}\d]/gu, "[^\\p{L}\\d]")}(?!\\d)`, "u").test(text)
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
    store.run("DELETE FROM patient_tumors WHERE id NOT IN (SELECT patient_tumor_id FROM tumor_mentions)");
    store.run(
      "DELETE FROM patient_numbers WHERE bare NOT IN (SELECT ltrim(stated, '0') FROM document_patients WHERE stated NOT NULL)",
    );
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
