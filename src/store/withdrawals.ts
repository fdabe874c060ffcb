// What a recipient has been sent and no longer stands. It stays listed until somebody says that the recipient knows.
import type { Signature } from "../cases/decision.js";
import { eventKeyInGerman } from "../cases/events/keys.js";
import { messageIdOf } from "../cases/registry-message.js";
import { hashJson } from "../files/hash.js";
import type { ExportedItem } from "./exported.js";
import type { Store } from "./store.js";
import { refresh } from "./summaries.js";

export interface Withdrawal extends Pick<ExportedItem, "item" | "patient" | "code"> {
  /** Short, for people to type. */
  key: string;
  /** The format, and `by patient` for such a table. */
  kind: string;
  /** In oBDS and FHIR. */
  tumorId: string | null;
  /** In German, where it is an event and not the tumor itself. */
  event: string | null;
  /** The `Meldung_ID`, in oBDS. */
  messageId: string | null;
  letters: { id: number; name: string }[];
}

/** SQL: the item `sent` still exists. A letter in a table always does, and shows its rejected tumors itself. */
const STANDS = `CASE
  WHEN kind IN ('obds', 'fhir') THEN EXISTS (
    SELECT 1 FROM cases, json_each(tumor_ids) WHERE cases.patient = sent.patient
      AND key = concat_ws(' ', item ->> 1, item ->> 2) AND (value OR kind = 'fhir'))
  WHEN kind = 'annotations' THEN EXISTS (
    SELECT 1 FROM cases WHERE cases.document_id = sent.document_id AND summary ->> 'closed' NOT NULL)
  WHEN kind NOT LIKE '% by patient' THEN 1
  WHEN sent.patient NOT NULL THEN EXISTS (SELECT 1 FROM cases WHERE cases.patient = sent.patient AND listed)
  ELSE EXISTS (SELECT 1 FROM cases WHERE cases.document_id = sent.document_id AND cases.patient IS NULL AND listed) END`;

const LETTERS = `iif(kind IN ('obds', 'fhir'), item ->> 1, NULL) AS tumorId,
  json_group_array(json_object('id', documents.id, 'name', name)) AS letters`;
const WITH_NAMES = "JOIN documents ON documents.id = document_id JOIN sources ON sources.id = source_id";

type Row = Omit<Withdrawal, "key" | "letters" | "event" | "messageId"> & { letters: string };

function toWithdrawal<Extra>(row: Row & Extra): Withdrawal & Omit<Extra, "letters"> {
  const { kind, item } = row;
  const eventKey: string | undefined = kind === "obds" || kind === "fhir" ? JSON.parse(item)[2] : undefined;
  return {
    ...{ ...row, key: hashJson([kind, item]).slice(0, 8), letters: JSON.parse(row.letters) },
    event: eventKey === undefined ? null : eventKeyInGerman(eventKey),
    messageId: kind === "obds" ? messageIdOf(item) : null,
  };
}

/** Of one kind of export, or else of all. */
export function openWithdrawals(store: Store, kind: string | null = null): Withdrawal[] {
  refresh(store);
  const sql = `SELECT kind, item, sent.patient, code, ${LETTERS} FROM exported sent ${WITH_NAMES}
    WHERE kind = coalesce(?, kind) AND NOT (${STANDS}) GROUP BY kind, item`;
  return store.all<Row>(sql, kind).map(toWithdrawal);
}

/** The latest come first. */
export function toldWithdrawals(store: Store): (Withdrawal & Signature)[] {
  const sql = `SELECT kind, item, withdrawals.patient, code, told_by AS by, told_at AS at, ${LETTERS}
    FROM withdrawals ${WITH_NAMES} GROUP BY kind, item, told_at ORDER BY told_at DESC`;
  return store.all<Row & Signature>(sql).map(toWithdrawal);
}

/** If the item comes to stand again after this, it is delivered as a new one under its old id. */
export function markTold(store: Store, { kind, item }: Pick<Withdrawal, "kind" | "item">, by: string): void {
  store.transaction(() => {
    store.run(
      "INSERT INTO withdrawals SELECT kind, item, document_id, patient, code, ?, ? FROM exported WHERE kind = ? AND item = ?",
      ...[by, new Date().toISOString(), kind, item],
    );
    store.run("DELETE FROM exported WHERE kind = ? AND item = ?", kind, item);
  });
}
