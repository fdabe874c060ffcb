// Entries are made lazily: triggers list changed cases in `memory_due`, and `loadMemory` brings those up to date.
import type { MemorySource } from "../fields/tumor.js";
import { sha256 } from "../files/hash.js";
import { loadCase } from "../store/cases.js";
import { readingOf } from "../store/documents.js";
import type { Store } from "../store/store.js";
import type { Entry, Lesson } from "./entry.js";
import { lessonOfCase } from "./lessons.js";

type Signed = Pick<MemorySource, "origin" | "by" | "at">;

function saveEntry(store: Store, documentId: number, { origin, by, at }: Signed, lesson: Lesson): void {
  const { excerpt, textHash, ...detail } = lesson;
  store.run(
    `INSERT INTO memory (document_id, origin, confirmed_by, confirmed_at, text_hash, excerpt, detail)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
    ...[documentId, origin, by, at, textHash, excerpt, JSON.stringify(detail)],
  );
}

/** Deletes those of the entries that differ from the lesson. True if one is left. */
function keepSame(store: Store, ids: number[], { excerpt, textHash, ...detail }: Lesson): boolean {
  const sql = "DELETE FROM memory WHERE id = ? AND (excerpt != ? OR detail != ?) RETURNING id";
  return ids.filter((id) => store.all(sql, id, excerpt, JSON.stringify(detail)).length === 0).length > 0;
}

/** A later annotation of the same patient's same text replaces the earlier. False if it was known already. */
export function importEntry(store: Store, documentId: number, by: string, lesson: Lesson): boolean {
  const earlier = store.column<number>(
    `SELECT memory.id FROM memory JOIN documents ON documents.id = document_id
     WHERE origin = 'import' AND text_hash = ? AND patient IS (SELECT patient FROM documents WHERE id = ?)`,
    lesson.textHash,
    documentId,
  );
  if (keepSame(store, earlier, lesson)) return false;
  saveEntry(store, documentId, { origin: "import", by, at: new Date().toISOString() }, lesson);
  return true;
}

function refreshEntry(store: Store, id: number): void {
  store.run("DELETE FROM memory_due WHERE document_id = ?", id);
  const closed = loadCase(store, id)?.closed;
  // The result that the person saw, so that a later run does not change the entry.
  const run = store.value(
    "SELECT run_id FROM actions WHERE document_id = ? AND undone_at IS NULL ORDER BY id DESC LIMIT 1",
    id,
  );
  // A correction from another letter need not follow from this one's words.
  const seen = closed && run ? loadCase(store, id, run, { ownOnly: true }) : undefined;
  const reading = seen && readingOf(store, seen.document, seen.run);
  const earlier = store.column<number>("SELECT id FROM memory WHERE document_id = ? AND origin = 'review'", id);
  if (!closed || !seen || !reading) {
    for (const entry of earlier) store.run("DELETE FROM memory WHERE id = ?", entry);
    return;
  }
  const lesson = lessonOfCase(reading, seen);
  const decisions = seen.tumors.flatMap(({ decision }) => decision ?? []).sort((a, b) => (a.at < b.at ? -1 : 1));
  const { by, at } = decisions.findLast(({ verdict }) => verdict === "corrected" || verdict === "added") ?? closed;
  if (!keepSame(store, earlier, lesson)) saveEntry(store, id, { origin: "review", by, at }, lesson);
  else store.run("UPDATE memory SET confirmed_by = ?, confirmed_at = ? WHERE id = ?", by, at, earlier[0] ?? null);
}

interface Described extends Pick<Entry, "sourceId" | "contentId" | "patient"> {
  name: string;
  addedAt: string;
}

const DESCRIBED = "name, added_at AS addedAt, source_id AS sourceId, content_id AS contentId, who.patient";
const DOCUMENTS = `documents JOIN sources ON sources.id = source_id
  JOIN document_patients who ON who.document_id = documents.id`;

export function describeDocument(store: Store, id: number): Described | undefined {
  return store.get(`SELECT ${DESCRIBED} FROM ${DOCUMENTS} WHERE documents.id = ?`, id);
}

/** The entries, brought up to date, in the order in which they came. */
export function loadMemory(store: Store): { lasting: Entry[]; version: string } {
  const due = store.column<number>("SELECT document_id FROM memory_due ORDER BY document_id");
  store.inBatches(due, (id) => refreshEntry(store, id));
  type Row = Described & Signed & Pick<Entry, "id" | "excerpt" | "textHash"> & { documentId: number; detail: string };
  const rows = store.all<Row>(
    `SELECT memory.id, documents.id AS documentId, memory.origin, confirmed_by AS by, confirmed_at AS at,
       text_hash AS textHash, excerpt, memory.detail, ${DESCRIBED}
     FROM ${DOCUMENTS} JOIN memory ON memory.document_id = documents.id ORDER BY memory.id`,
  );
  const lasting = rows.map(({ documentId, name, addedAt, origin, by, at, detail, ...row }): Entry => {
    const source = { document: name, case: documentId, addedAt, origin, by, at };
    return { ...row, ...JSON.parse(detail), source };
  });
  // An entry's lesson never changes, and its id is never given out again.
  return { lasting, version: sha256(JSON.stringify(rows.map(({ id, at, patient }) => [id, at, patient]))) };
}
