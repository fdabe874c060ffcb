import type { Signature } from "../cases/decision.js";
import { sha256 } from "../files/hash.js";
import { type ExportedItem, saveExported } from "./exported.js";
import { keepTumor, type NamedTumor } from "./patient-tumors.js";
import type { Store } from "./store.js";
import { markTold } from "./withdrawals.js";

/** A stored export. Until it has been sent it is a draft, and uses nothing up. */
export interface Delivery {
  id: number;
  /** The format, and `by patient` for such a table. */
  kind: string;
  /** The file's. */
  name: string;
  written: number;
  made: Signature;
  sent: Signature | null;
  /** False once one of its letters has been forgotten. */
  hasFile: boolean;
  /** A draft, on one of whose letters somebody has decided since. */
  isOutdated: boolean;
}

/** What a file makes known to its recipient. */
export interface Entries {
  items: ExportedItem[];
  tumors: NamedTumor[];
  /** The items that the file itself withdraws. */
  withdrawn: Pick<ExportedItem, "item" | "documents">[];
  /** Further letters that the file draws on, so that forgetting one of them removes it too. */
  drawnOn: number[];
}

export interface Draft extends Pick<Delivery, "kind" | "name" | "written"> {
  bytes: Uint8Array;
  entries: Entries;
}

const DRAFTS_KEPT = 10;

/** Gives its number, or null if one of its letters has been forgotten while it was made. */
export function saveDraft(store: Store, { kind, name, written, bytes, entries }: Draft, by: string): number | null {
  const documents = JSON.stringify([
    ...new Set([...entries.items, ...entries.withdrawn].flatMap(({ documents }) => documents).concat(entries.drawnOn)),
  ]);
  return store.transaction(() => {
    if (store.get("SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT id FROM documents)", documents)) return null;
    const id = store.insert("deliveries", {
      ...{ kind, name, bytes, sha256: sha256(bytes), made_by: by, made_at: new Date().toISOString() },
      ...{ report: JSON.stringify({ written }), entries: JSON.stringify(entries) },
    });
    store.run("INSERT INTO delivered_documents SELECT value, ? FROM json_each(?)", id, documents);
    const old = "SELECT id FROM deliveries WHERE sent_at IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?";
    for (const draft of store.column<number>(old, DRAFTS_KEPT)) discardDraft(store, draft);
    return id;
  });
}

/** False if there is no such draft. */
export function markSent(store: Store, id: number, by: string): boolean {
  return store.transaction(() => {
    const sql = "SELECT kind, entries FROM deliveries WHERE id = ? AND sent_at IS NULL";
    const draft = store.get<Record<"kind" | "entries", string>>(sql, id);
    if (!draft) return false;
    const { items, tumors, withdrawn }: Entries = JSON.parse(draft.entries);
    for (const item of items) saveExported(store, draft.kind, item);
    for (const tumor of tumors) keepTumor(store, tumor, true);
    for (const { item } of withdrawn) markTold(store, { kind: draft.kind, item }, by);
    store.run(
      "UPDATE deliveries SET entries = NULL, sent_by = ?, sent_at = ? WHERE id = ?",
      by,
      new Date().toISOString(),
      id,
    );
    return true;
  });
}

export function discardDraft(store: Store, id: number): void {
  store.run("DELETE FROM deliveries WHERE id = ? AND sent_at IS NULL", id);
}

/** The latest come first. */
export function deliveriesIn(store: Store): Delivery[] {
  const rows = store.all<
    Omit<Delivery, "made" | "sent" | "hasFile" | "isOutdated"> &
      Record<"made" | "sent", string> &
      Record<"hasFile" | "isOutdated", number>
  >(
    `SELECT id, kind, name, report ->> 'written' AS written, json_object('by', made_by, 'at', made_at) AS made,
       iif(sent_at IS NULL, 'null', json_object('by', sent_by, 'at', sent_at)) AS sent, bytes NOT NULL AS hasFile,
       iif(sent_at NOT NULL, 0, EXISTS (
         SELECT 1 FROM delivered_documents JOIN actions USING (document_id)
         WHERE delivery_id = deliveries.id AND coalesce(undone_at, acted_at) > made_at)) AS isOutdated
     FROM deliveries ORDER BY id DESC`,
  );
  return rows.map((row) => ({
    ...row,
    made: JSON.parse(row.made),
    sent: JSON.parse(row.sent),
    hasFile: row.hasFile === 1,
    isOutdated: row.isOutdated === 1,
  }));
}

/** `bytes` is null once one of its letters has been forgotten. */
export function deliveredFile(
  store: Store,
  id: number,
): (Pick<Delivery, "kind" | "name"> & { bytes: Uint8Array | null }) | undefined {
  return store.get("SELECT kind, name, bytes FROM deliveries WHERE id = ?", id);
}

export function deliveryWithHash(store: Store, hash: string): number | undefined {
  return store.value("SELECT id FROM deliveries WHERE sha256 = ? ORDER BY sent_at IS NULL, id DESC", hash);
}
