// A hospital system sends a letter again under the same id when it is corrected, signed or cancelled.
import type { Revision } from "../documents/document.js";
import { lastVersion } from "./cases.js";
import type { Store } from "./store.js";

interface Sent extends Revision {
  documentId: number;
  caseId: number;
  contentId: number;
}

type Row = Omit<Sent, keyof Revision> & { revision: string };

const SENT = `SELECT id AS documentId, coalesce(case_id, id) AS caseId, content_id AS contentId, revision FROM documents`;

function sentWhere(store: Store, where: string, ...values: (string | number | null)[]): Sent[] {
  const rows = store.all<Row>(`${SENT} WHERE revision NOT NULL AND ${where} ORDER BY id`, ...values);
  return rows.map(({ revision, ...row }) => ({ ...row, ...JSON.parse(revision) }));
}

/**
 * Finds the case of a document that came in a message with an id, and brings all cases of its letter up to the latest
 * version, in whatever order the messages came. Undefined if no other message has spoken of the letter.
 */
export function placeRevision(store: Store, documentId: number, patient: string | null): number | undefined {
  const [own] = sentWhere(store, "id = ?", documentId);
  if (!own) return undefined;
  const others = sentWhere(
    store,
    `case_id IN (SELECT case_id FROM documents WHERE revision NOT NULL AND coalesce(patient = ?, 1) AND revision ->> 'id' IN (?, ?)
       UNION SELECT case_id FROM documents WHERE revision NOT NULL AND coalesce(patient = ?, 1) AND revision ->> 'replaces' = ?)`,
    ...[patient, own.id, own.replaces, patient, own.id],
  );
  if (others.length === 0) return undefined;
  own.caseId = others.findLast(({ part }) => part === own.part)?.caseId ?? documentId;
  const all = [...others, own];
  const newest = latestOf(all) ?? own;
  for (const caseId of new Set(all.map((one) => one.caseId))) {
    const inCase = all.filter((one) => one.caseId === caseId);
    // A cancelled case goes on showing the letter, if that has come.
    const shown = latestOf(inCase.filter(({ parts }) => parts > 0)) ?? inCase[0] ?? own;
    setVersion(store, caseId, shown.contentId, shown.part >= newest.parts);
  }
  return own.caseId;
}

/** A replaced id is out of date. Otherwise the sender's order decides, and where that is silent, the order of arrival. */
function latestOf(sent: Sent[]): Sent | undefined {
  const replaced = new Set(sent.flatMap(({ id, replaces }) => (replaces === id ? [] : replaces)));
  const current = sent.filter(({ id }) => !replaced.has(id));
  return current.reduce<Sent | undefined>((latest, next) => {
    const isEarlier = latest?.id === next.id && next.order !== null && next.order < (latest.order ?? 0);
    return isEarlier ? latest : next;
  }, undefined);
}

/** Makes the content the case's current version, unless it is that already. */
export function setVersion(store: Store, caseId: number, contentId: number | null, isCancelled = false): void {
  const last = lastVersion(store, caseId);
  const current = last?.contentId ?? store.value("SELECT content_id FROM documents WHERE id = ?", caseId);
  if (contentId === null || (current === contentId && Boolean(last?.isCancelled) === isCancelled)) return;
  store.insert("versions", {
    case_id: caseId,
    content_id: contentId,
    former_content_id: current ?? null,
    last_action: store.value("SELECT max(id) FROM actions") ?? 0,
    added_at: new Date().toISOString(),
    is_cancelled: Number(isCancelled),
  });
}
