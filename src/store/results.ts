import { existsSync } from "node:fs";
import type { Annotation } from "../fields/annotation.js";
import type { DocumentResult, Outcome } from "../fields/result.js";
import { withAllFields } from "../fields/tumor.js";
import { UPLOADS } from "./documents.js";
import { withNames, withoutNames } from "./memory-sources.js";
import type { Run } from "./runs.js";
import type { Store } from "./store.js";
import { identifyTumors } from "./tumors.js";

export interface NewResult {
  documentId: number;
  readingId: number | null;
  source: string;
  outcome: Outcome;
  annotation: Annotation | null;
  seconds: number;
}

/** Whether a person's decision hangs on the document `own`, which is no case without a result. */
const IS_DECIDED = `EXISTS (SELECT 1 FROM actions JOIN decisions ON action_id = actions.id
  WHERE actions.document_id = own.id AND undone_at IS NULL)`;

/**
 * Whether the document `later` may be the failed `own` of the source `place`, put right. Two uploads share a name by
 * chance, and another patient's row is another letter.
 */
export const PUTS_RIGHT = `(own.content_id IS NULL OR
  place.path NOT LIKE '${UPLOADS}%' AND coalesce(own.patient = later.patient, 1))`;

/** Commits a document's result, unless the run has it already. It replaces the failures that it puts right. */
export function saveResult(store: Store, run: Run, result: NewResult): void {
  const { documentId } = result;
  const outcome = withoutNames(result.outcome);
  store.transaction(() => {
    store.run(
      `DELETE FROM results WHERE run_id = ? AND status = 'failed' AND document_id IN
         (SELECT own.id FROM documents later JOIN sources place ON place.id = later.source_id
            JOIN documents own ON own.source_id = place.id
          WHERE later.id = ? AND (own.id = later.id OR ${PUTS_RIGHT} AND NOT ${IS_DECIDED}))`,
      run.id,
      documentId,
    );
    if (store.get("SELECT 1 FROM results WHERE run_id = ? AND document_id = ?", run.id, documentId)) return;
    const resultId = store.run(
      `INSERT INTO results (run_id, document_id, reading_id, source, status, error, needs_review, warnings,
         set_aside, annotation, seconds, model, examples) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      run.id,
      documentId,
      result.readingId,
      result.source,
      outcome.status,
      outcome.error,
      Number(outcome.needsReview),
      JSON.stringify(outcome.warnings),
      JSON.stringify(outcome.setAside),
      result.annotation && JSON.stringify(result.annotation),
      result.seconds,
      outcome.model ?? null,
      outcome.examples ? JSON.stringify(outcome.examples) : null,
    );
    for (const [position, tumorId] of identifyTumors(store, documentId, outcome.tumors).entries()) {
      const sql = "INSERT INTO findings (result_id, position, tumor_id, detail) VALUES (?, ?, ?, ?)";
      store.run(sql, resultId, position, tumorId, JSON.stringify(outcome.tumors[position]));
    }
  });
}

/**
 * After a whole pass, drops the failures that it did not meet again: those of a table or folder that now opens, and of
 * a file that was read before it vanished. The failure of a file or row that has gone unread stays.
 */
export function removeOutdatedFailures(store: Store, run: Run, failedNow: Set<number>): void {
  const failures = store.all<{ id: number; documentId: number; path: string; wasRead: number }>(
    `SELECT results.id, document_id AS documentId, path,
       EXISTS (SELECT 1 FROM documents other JOIN results good ON good.document_id = other.id
               WHERE other.source_id = sources.id AND good.run_id = results.run_id AND good.status != 'failed') AS wasRead
     FROM results JOIN documents own ON own.id = document_id JOIN sources ON sources.id = source_id
     WHERE run_id = ? AND status = 'failed' AND content_id IS NULL AND NOT ${IS_DECIDED}`,
    run.id,
  );
  for (const { id, documentId, path, wasRead } of failures) {
    if (!failedNow.has(documentId) && (wasRead || existsSync(path))) store.run("DELETE FROM results WHERE id = ?", id);
  }
}

export interface ResultRow {
  id: number;
  status: Outcome["status"];
  error: string | null;
  needs_review: number;
  warnings: string;
  set_aside: string;
  model: string | null;
  examples: string | null;
}

/** What the same recipe made of the same reading, in any run; for a fresh run, only in itself. */
export function findOutcome(store: Store, run: Run, readingId: number): Outcome | undefined {
  const row = store.get<ResultRow>(
    `SELECT results.* FROM runs CROSS JOIN results ON results.id =
       (SELECT id FROM results WHERE reading_id = ? AND run_id = runs.id AND status != 'failed' LIMIT 1)
     WHERE recipe = ? AND (runs.id = ? OR NOT ?) ORDER BY runs.id = ? DESC, runs.id DESC`,
    readingId,
    run.recipe,
    run.id,
    Number(run.fresh),
    run.id,
  );
  return row && toOutcome(store, row);
}

/** What this run has made of this very document. */
export function findOwnOutcome(store: Store, run: Run, documentId: number): Outcome | undefined {
  const sql = "SELECT * FROM results WHERE run_id = ? AND document_id = ? AND status != 'failed'";
  const row = store.get<ResultRow>(sql, run.id, documentId);
  return row && toOutcome(store, row);
}

export interface StoredResult {
  result: DocumentResult;
  annotation: Annotation | null;
  /** The hash of the document's content, by which runs are paired; null if it could not be opened. */
  contentHash: string | null;
}

const WITH_DOCUMENT = `SELECT results.*, name, coalesce(patient, found_patient) AS patient, sha256 FROM results
  JOIN documents ON documents.id = document_id JOIN sources ON sources.id = source_id
  LEFT JOIN contents ON contents.id = content_id`;

type DocumentRow = ResultRow &
  Record<"name" | "source", string> &
  Record<"patient" | "annotation" | "sha256", string | null>;

export function resultsOfRun(store: Store, runId: number, status?: Outcome["status"]): StoredResult[] {
  const sql = `${WITH_DOCUMENT} WHERE run_id = ? AND status = coalesce(?, status) ORDER BY results.id`;
  return store.all<DocumentRow>(sql, runId, status ?? null).map((row) => toStoredResult(store, row));
}

function toStoredResult(store: Store, row: DocumentRow): StoredResult {
  return {
    result: { id: row.name, source: row.source, patient: row.patient, ...toOutcome(store, row) },
    annotation: JSON.parse(row.annotation ?? "null"),
    contentHash: row.sha256,
  };
}

export function toOutcome(store: Store, row: ResultRow): Outcome {
  const tumors = store.all<{ detail: string }>(
    "SELECT detail FROM findings WHERE result_id = ? ORDER BY position",
    row.id,
  );
  return withNames(store, {
    ...(row.status === "failed" ? { status: row.status, error: row.error ?? "" } : { status: row.status, error: null }),
    needsReview: Boolean(row.needs_review),
    warnings: JSON.parse(row.warnings),
    tumors: tumors.map(({ detail }) => withAllFields(JSON.parse(detail))),
    setAside: JSON.parse(row.set_aside),
    ...(row.examples !== null && { examples: JSON.parse(row.examples) }),
    ...(row.model !== null && { model: row.model }),
  });
}
