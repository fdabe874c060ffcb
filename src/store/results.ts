import { parse } from "node:path";
import type { Annotation } from "../fields/annotation.js";
import type { DocumentResult, Outcome } from "../fields/result.js";
import { withAllFields } from "../fields/tumor.js";
import type { DocumentType } from "../text/report.js";
import { storedPath, UPLOADS } from "./documents.js";
import { withNames, withoutNames } from "./memory-sources.js";
import type { Run } from "./runs.js";
import type { Store } from "./store.js";
import { identifyTumors } from "./tumors.js";

export interface NewResult {
  documentId: number;
  caseId: number;
  readingId: number | null;
  source: string;
  outcome: Outcome;
  annotation: Annotation | null;
  seconds: number;
}

/** SQL: a person has decided on the document `own`. It must then keep its result, or it would leave the work list. */
const IS_DECIDED = `EXISTS (SELECT 1 FROM actions JOIN decisions ON action_id = actions.id
  WHERE actions.document_id = own.id AND undone_at IS NULL)`;

/**
 * SQL: the document `later` may be a repaired version of `own`, which failed at the same `source`. Not so for an
 * upload, which may share a name by chance, nor for a row of another patient.
 */
export const MAY_REPAIR = `(own.content_id IS NULL OR
  source.path NOT LIKE '${UPLOADS}%' AND coalesce(own.patient = later.patient, 1))`;

/** Commits a document's result, unless the run has it already. It replaces the failure of an earlier version. */
export function saveResult(store: Store, run: Run, result: NewResult): void {
  const { documentId, caseId } = result;
  const outcome = withoutNames(result.outcome);
  store.transaction(() => {
    store.run(
      `DELETE FROM results WHERE run_id = ? AND status = 'failed' AND document_id IN
         (SELECT own.id FROM documents later JOIN sources source ON source.id = later.source_id
            JOIN documents own ON own.source_id = source.id
          WHERE later.id = ? AND (own.id = later.id OR ${MAY_REPAIR} AND NOT ${IS_DECIDED}))`,
      run.id,
      documentId,
    );
    if (store.get("SELECT 1 FROM results WHERE run_id = ? AND document_id = ?", run.id, documentId)) return;
    const resultId = store.insert("results", {
      run_id: run.id,
      document_id: documentId,
      case_id: caseId,
      reading_id: result.readingId,
      source: result.source,
      status: outcome.status,
      error: outcome.error,
      needs_review: Number(outcome.needsReview),
      warnings: JSON.stringify(outcome.warnings),
      in_doubt: outcome.inDoubt ? JSON.stringify(outcome.inDoubt) : null,
      events: outcome.events.length > 0 ? JSON.stringify(outcome.events) : null,
      comorbidities: outcome.comorbidities ? JSON.stringify(outcome.comorbidities) : null,
      fields: outcome.fields ? JSON.stringify(outcome.fields) : null,
      type: outcome.type ?? null,
      set_aside: JSON.stringify(outcome.setAside),
      annotation: result.annotation && JSON.stringify(result.annotation),
      seconds: result.seconds,
      model: outcome.model ?? null,
      examples: outcome.examples ? JSON.stringify(outcome.examples) : null,
    });
    for (const [position, tumorId] of identifyTumors(store, caseId, outcome.tumors, run.isExperiment).entries()) {
      const detail = JSON.stringify(outcome.tumors[position]);
      store.insert("findings", { result_id: resultId, position, tumor_id: tumorId, detail });
    }
  });
}

/**
 * When a run is repeated, drops the failures to open a file, table or folder that did not recur. `wasTried` tells
 * the paths that were looked at again. The failure of a file that vanished without ever being read stays, so that it is
 * not missed.
 */
export function removeOutdatedFailures(
  store: Store,
  run: Run,
  failedNow: Set<number>,
  wasTried: (path: string) => boolean,
): void {
  const failures = store.all<{ id: number; documentId: number; path: string; wasRead: number }>(
    `SELECT results.id, document_id AS documentId, path,
       EXISTS (SELECT 1 FROM documents other JOIN results good ON good.document_id = other.id
               WHERE other.source_id = sources.id AND good.run_id = results.run_id AND good.status != 'failed') AS wasRead
     FROM results JOIN documents own ON own.id = document_id JOIN sources ON sources.id = source_id
     WHERE run_id = ? AND status = 'failed' AND content_id IS NULL AND NOT ${IS_DECIDED}`,
    run.id,
  );
  for (const { id, documentId, path, wasRead } of failures) {
    if (!failedNow.has(documentId) && (wasRead || wasTried(path))) store.run("DELETE FROM results WHERE id = ?", id);
  }
}

/** Drops the failure to open a table as a whole, once its rows have been taken. */
export function removeRefusal(store: Store, path: string): void {
  store.run(
    `DELETE FROM results WHERE status = 'failed' AND document_id IN (
       SELECT own.id FROM sources JOIN documents own ON source_id = sources.id
       WHERE path = ? AND (name = ? OR name GLOB 'sheet [0-9]*' AND name NOT GLOB '* row *') AND content_id IS NULL AND NOT ${IS_DECIDED})`,
    storedPath(path),
    parse(path).name,
  );
}

export interface ResultRow {
  id: number;
  status: Outcome["status"];
  error: string | null;
  needs_review: number;
  warnings: string;
  in_doubt: string | null;
  set_aside: string;
  events: string | null;
  comorbidities: string | null;
  fields: string | null;
  type: DocumentType | null;
  model: string | null;
  examples: string | null;
}

/** A stored result for this text from a run with the same settings. A fresh run reuses only its own. */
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

type DocumentRow = ResultRow &
  Record<"name" | "source", string> &
  Record<"patient" | "annotation" | "sha256", string | null>;

export function resultsOfRun(store: Store, runId: number, status?: Outcome["status"]): StoredResult[] {
  const sql = `SELECT results.*, name, coalesce(patient, found_patient) AS patient, sha256 FROM results
    JOIN documents ON documents.id = document_id JOIN sources ON sources.id = source_id
    LEFT JOIN contents ON contents.id = content_id
    WHERE run_id = ? AND status = coalesce(?, status) ORDER BY results.id`;
  return store.all<DocumentRow>(sql, runId, status ?? null).map((row) => ({
    result: { id: row.name, source: row.source, patient: row.patient, ...toOutcome(store, row) },
    annotation: JSON.parse(row.annotation ?? "null"),
    contentHash: row.sha256,
  }));
}

export function toOutcome(store: Store, row: ResultRow): Outcome {
  const tumors = store.column<string>("SELECT detail FROM findings WHERE result_id = ? ORDER BY position", row.id);
  return withNames(store, {
    ...(row.status === "failed" ? { status: row.status, error: row.error ?? "" } : { status: row.status, error: null }),
    needsReview: Boolean(row.needs_review),
    warnings: JSON.parse(row.warnings),
    ...(row.in_doubt !== null && { inDoubt: JSON.parse(row.in_doubt) }),
    tumors: tumors.map((detail) => withAllFields(JSON.parse(detail))),
    setAside: JSON.parse(row.set_aside),
    events: JSON.parse(row.events ?? "[]"),
    ...(row.comorbidities !== null && { comorbidities: JSON.parse(row.comorbidities) }),
    ...(row.fields !== null && { fields: JSON.parse(row.fields) }),
    ...(row.type !== null && { type: row.type }),
    ...(row.examples !== null && { examples: JSON.parse(row.examples) }),
    ...(row.model !== null && { model: row.model }),
  });
}
