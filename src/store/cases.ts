import type { Case, CaseTumor, Signature, Verdict } from "../cases/case.js";
import { machineValues } from "../fields/tumor.js";
import { BLANK } from "../fields/values.js";
import { type ResultRow, toOutcome } from "./results.js";
import type { Store } from "./store.js";

interface StoredCase
  extends ResultRow,
    Pick<Case, "name" | "source" | "addedAt" | "contentHash" | "run" | "patient" | "patientFrom"> {}

/**
 * A document with the result of this run, or else of the latest run of `extract` that could read it. Undefined if
 * there is none.
 */
export function loadCase(store: Store, id: number, run?: number): Case | undefined {
  const row = store.get<StoredCase>(
    `SELECT results.*, name, added_at AS addedAt, sha256 AS contentHash, run_id AS run, who.patient, who.origin AS patientFrom
     FROM results JOIN runs ON runs.id = run_id JOIN documents ON documents.id = results.document_id
       JOIN sources ON sources.id = source_id JOIN document_patients who ON who.document_id = documents.id
       LEFT JOIN contents ON contents.id = content_id
     WHERE documents.id = ? AND coalesce(run_id = ?, command = 'extract') ORDER BY status = 'failed', run_id DESC`,
    id,
    run ?? null,
  );
  if (!row) return undefined;
  const outcome = toOutcome(store, row);
  const actions = store.all<Signature & { kind: string; detail: string | null; isUndone: number }>(
    `SELECT kind, detail, acted_by AS by, acted_at AS at, undone_at IS NOT NULL AS isUndone
     FROM actions WHERE document_id = ? ORDER BY id`,
    id,
  );
  const inForce = actions.filter(({ isUndone }) => !isUndone);
  const tumors = caseTumors(store, id, row, outcome.tumors);
  const closing = inForce.findLast(({ kind }) => kind === "close");
  // Nobody has seen the text of a letter that was closed while it could not be read.
  const isClosed =
    closing && tumors.every(({ decision }) => decision) && (closing.detail !== "failed" || row.status === "failed");
  const { name, source, patient, patientFrom, addedAt, contentHash } = row;
  return {
    ...{ id, name, source, patient, patientFrom, addedAt, contentHash, run: row.run, outcome, tumors },
    closed: isClosed ? { by: closing.by, at: closing.at } : null,
    canUndo: inForce.length > 0,
    revision: [Date.parse(addedAt), row.run, row.status, actions.length, inForce.length].join("."),
  };
}

function caseTumors(
  store: Store,
  documentId: number,
  result: StoredCase,
  found: Case["outcome"]["tumors"],
): CaseTumor[] {
  type Row = Signature &
    Pick<CaseTumor, "id" | "registryId"> & { position: number | null } & (
      | { verdict: Verdict; detail: string }
      | { verdict: null; detail: null }
    );
  const rows = store.all<Row>(
    `SELECT tumors.id, position, verdict, decisions.detail, acted_by AS by, acted_at AS at,
       iif(registry_patient IS NULL OR registry_patient = ?, registry_id, NULL) AS registryId
     FROM tumors
       LEFT JOIN findings ON findings.tumor_id = tumors.id AND result_id = ?
       LEFT JOIN decisions ON decisions.tumor_id = tumors.id AND action_id =
         (SELECT max(action_id) FROM decisions JOIN actions ON actions.id = action_id
          WHERE tumor_id = tumors.id AND undone_at IS NULL)
       LEFT JOIN actions ON actions.id = action_id
     WHERE tumors.document_id = ? ORDER BY position IS NULL, position, tumors.id`,
    result.patient,
    result.id,
    documentId,
  );
  return rows.flatMap(({ id, registryId, position, verdict, detail, by, at }): CaseTumor[] => {
    const machine = found[position ?? -1] ?? null;
    if (verdict)
      return [{ id, machine, decision: { verdict, by, at }, values: { ...BLANK, ...JSON.parse(detail) }, registryId }];
    return machine ? [{ id, machine, decision: null, values: machineValues(machine), registryId }] : [];
  });
}
