// Finds the case that a document belongs to. A file is known by its content, wherever it lies, and a table's row by its
// text together with its patient or else its id.
import { basename } from "node:path";
import { type About, raisesSuspicion } from "../cases/case.js";
import { changeBetween, isVersionOf, type Version } from "../cases/versions.js";
import type { Source } from "../documents/document.js";
import type { Outcome } from "../fields/result.js";
import type { Reading } from "../text/reading.js";
import { lastVersion, resultOf } from "./cases.js";
import { findAdmitted, readingOf, UPLOADS } from "./documents.js";
import { type ResultRow, toOutcome } from "./results.js";
import { placeRevision, setVersion } from "./revisions.js";
import { differInColumns, earlierRowFinder } from "./row-cells.js";
import type { Store } from "./store.js";
import { identifyTumors } from "./tumors.js";

interface Placed {
  id: number;
  caseId: number | null;
  contentId: number | null;
  sourceId: number;
  path: string;
  name: string;
  /** By a table or a pattern. */
  patient: string | null;
  about: string | null;
  /** A message has said which letter it is. */
  isRevision: number;
  /** The document that its source held before. */
  formerId: number | null;
}

const PLACED = `SELECT documents.id, case_id AS caseId, content_id AS contentId, source_id AS sourceId, path, name,
  coalesce(patient, found_patient) AS patient, about, revision NOT NULL AS isRevision, last_read AS formerId
  FROM documents JOIN sources ON sources.id = source_id`;

export type Placer = (documentId: number, source: Source, reading: Reading | undefined, outcome: Outcome) => number;

/** For one batch. Call it before a result is saved; it gives the case. */
export function casePlacer(store: Store): Placer {
  const [twins, earlierRow] = [twinFinder(store), earlierRowFinder(store)];
  return (id, source, reading, outcome) => {
    const own = store.get<Placed>(`${PLACED} WHERE documents.id = ?`, id) as Placed;
    // The id of a row without one is its place in the table, which shifts.
    const isNumbered = source.row !== null && source.id.replace(/^sheet \d+ row /, "") === String(source.row);
    const former =
      own.formerId === null || own.formerId === id || isNumbered || own.isRevision
        ? undefined
        : store.get<Placed>(`${PLACED} WHERE documents.id = ?`, own.formerId);
    const caseId =
      own.caseId ??
      (own.isRevision ? placeRevision(store, id, source.patient) : undefined) ??
      (isNumbered && own.patient === null ? twins.take(own) : findOriginal(store, own, source)) ??
      (source.row === null ? undefined : earlierRow({ ...own, name: source.formerId ?? own.name }, isNumbered)) ??
      (former && reading && replaces(store, former, own, reading, outcome) ? former.caseId : null) ??
      id;
    if (own.caseId !== null) twins.use(own);
    if (own.caseId === null) store.run("UPDATE documents SET case_id = ? WHERE id = ?", caseId, id);
    if (own.formerId !== id) store.run("UPDATE sources SET last_read = ? WHERE id = ?", id, own.sourceId);
    const isNewCase = own.caseId === null && caseId === id;
    if (source.row !== null && reading && !isNewCase) showColumns(store, caseId, own, outcome);
    // A folder that is uploaded again brings its outdated versions along.
    const isBygone = own.caseId !== null && own.path.startsWith(UPLOADS);
    if (former?.caseId === caseId && former.contentId !== own.contentId && !isBygone)
      setVersion(store, caseId, own.contentId);
    return caseId;
  };
}

/** A row that is read with other columns than before is a new version. It opens its case only if the result changes. */
function showColumns(store: Store, caseId: number, own: Placed, outcome: Outcome): void {
  const last = lastVersion(store, caseId);
  const current = last?.contentId ?? findAdmitted(store, caseId)?.contentId ?? null;
  if (!differInColumns(store, current, own.contentId)) return;
  const result = resultOf(store, caseId, current);
  const before = result && toOutcome(store, result);
  const isSame =
    before?.status === outcome.status &&
    (before.needsReview || !outcome.needsReview) &&
    !raisesSuspicion(outcome, before) &&
    before.tumors.length === outcome.tumors.length &&
    outcome.tumors.every((tumor, at) => !changeBetween(before.tumors[at], tumor));
  setVersion(store, caseId, own.contentId);
  const sql = "UPDATE versions SET last_action = ? WHERE id = (SELECT max(id) FROM versions)";
  if (isSame) store.run(sql, last?.lastAction ?? 0);
}

function findOriginal(
  store: Store,
  { contentId, patient, name }: Placed,
  { row, formerId }: Source,
): number | undefined {
  const sql = `SELECT case_id FROM documents JOIN sources ON sources.id = source_id WHERE content_id = ? AND case_id NOT NULL`;
  const named = "coalesce(patient, found_patient)";
  if (row === null) {
    // The same words in the folders of two patients are two letters.
    const ofNoOther = `NOT EXISTS (SELECT 1 FROM documents other WHERE other.case_id = documents.case_id AND ${named} != ?)`;
    return store.value(`${sql} AND ${ofNoOther}`, contentId, patient);
  }
  const same = patient === null ? undefined : store.value(`${sql} AND ${named} = ?`, contentId, patient);
  const byId = `SELECT case_id FROM sources CROSS JOIN documents ON source_id = sources.id
    WHERE name = ? AND content_id = ? AND case_id NOT NULL AND (? IS NULL OR ${named} IS NULL)`;
  return (
    same ??
    store.value(byId, name, contentId, patient) ??
    (formerId ? store.value(byId, formerId, contentId, patient) : undefined)
  );
}

/** Rows with neither patient nor id, in tables of one name: each is paired with one earlier row of the same text. */
function twinFinder(store: Store): { take(row: Placed): number | undefined; use(row: Placed): void } {
  const free = new Map<string, Set<number | null>>();
  const used = new Set<number | null>();
  const take = ({ contentId, path }: Placed): number | undefined => {
    const key = `${contentId} ${path}`;
    const cases =
      free.get(key) ??
      new Set(
        store
          .all<Placed>(`${PLACED} WHERE content_id = ? AND case_id NOT NULL ORDER BY documents.id`, contentId)
          .filter((other) => other.patient === null && basename(other.path) === basename(path))
          .map(({ caseId }) => caseId),
      );
    free.set(key, cases);
    for (const caseId of cases) {
      cases.delete(caseId);
      if (!used.has(caseId)) return caseId ?? undefined;
    }
    return undefined;
  };
  return { take, use: ({ caseId }) => void used.add(caseId) };
}

function replaces(store: Store, former: Placed, own: Placed, reading: Reading, outcome: Outcome): boolean {
  const result = former.caseId === null ? undefined : resultOf(store, former.caseId, former.contentId);
  if (!result || differInColumns(store, former.contentId, own.contentId)) return false;
  if (result.status === "failed") {
    // Uploads may share a name by chance, unless the second was sent after the first had failed.
    const sql = "SELECT 1 FROM results WHERE id = ? AND id <= (SELECT last_result FROM queue WHERE document_id = ?)";
    return own.path.startsWith(UPLOADS) && former.contentId !== null && store.get(sql, result.id, own.id) !== undefined;
  }
  const versionOf = ({ patient, about }: Placed, text: string, { tumors }: Outcome): Version => ({
    ...(JSON.parse(about ?? "{}") as About),
    ...{ patient, text, categories: tumors.map(({ icd10 }) => icd10) },
  });
  const text = readingOf(store, result.document, result.run)?.text ?? "";
  return isVersionOf(versionOf(former, text, toOutcome(store, result)), versionOf(own, reading.text, outcome));
}

/** The case's latest version becomes a case of its own. */
export function partVersion(store: Store, caseId: number): void {
  const version = lastVersion(store, caseId);
  if (!version) return;
  store.run("DELETE FROM versions WHERE id = ?", version.id);
  const sql = "SELECT id FROM documents WHERE case_id = ? AND content_id = ? AND id != case_id ORDER BY id";
  moveOut(store, store.column(sql, caseId, version.contentId));
}

/** A copy whose path turns out to name another patient becomes a case of its own. */
export function partCopy(store: Store, documentId: number): void {
  const isOthers = store.get(
    `SELECT 1 FROM documents copy JOIN documents other ON other.case_id = copy.case_id AND other.id < copy.id
     WHERE copy.id = ? AND other.content_id = copy.content_id
       AND coalesce(other.patient, other.found_patient) != coalesce(copy.patient, copy.found_patient)`,
    documentId,
  );
  if (isOthers) moveOut(store, [documentId]);
}

function moveOut(store: Store, documents: number[]): void {
  const [caseId = 0] = documents;
  for (const id of documents) {
    store.run("UPDATE documents SET case_id = ? WHERE id = ?", caseId, id);
    for (const result of store.all<ResultRow>(
      "UPDATE results SET case_id = ? WHERE document_id = ? RETURNING *",
      caseId,
      id,
    )) {
      for (const [position, mention] of identifyTumors(store, caseId, toOutcome(store, result).tumors).entries()) {
        store.run(
          "UPDATE findings SET tumor_id = ? WHERE result_id = ? AND position = ?",
          mention,
          result.id,
          position,
        );
      }
    }
  }
}
