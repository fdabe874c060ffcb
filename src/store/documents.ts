import { resolve } from "node:path";
import type { Content, Source } from "../documents/document.js";
import { hashJson, sha256 } from "../files/hash.js";
import type { Reading } from "../text/reading.js";
import { oncePer } from "../text/remember.js";
import { readmitForgotten } from "./forgotten.js";
import { saveRowCells } from "./row-cells.js";
import type { Store } from "./store.js";

/** A source, and how many earlier rows of its table have the same id. */
export type CountedSource = Source & { occurrence: number };

/** Numbers the rows that share an id. Call it with a batch's sources in order. */
export function occurrenceCounter(): (source: Source) => CountedSource {
  const counts = new Map<string, number>();
  return (source) => {
    if (source.row === null) return { ...source, occurrence: 0 };
    const key = `${source.path}\0${source.id}`;
    const occurrence = counts.get(key) ?? 0;
    counts.set(key, occurrence + 1);
    return { ...source, occurrence };
  };
}

/** What the path of a file from the review page begins with. */
export const UPLOADS = "upload:/";

export function storedPath(path: string): string {
  return path.startsWith(UPLOADS) ? path : resolve(path);
}

/** As staff know a document: its folder and file, and the row of a table. */
export function shownName({
  source,
  name,
  format,
}: Record<"source" | "name", string> & { format: string | null }): string {
  const file = source.replace(UPLOADS, "").split(/[\\/]/).filter(Boolean).slice(-2).join("/");
  const isRow = format === "snippet" || (format === null && !file.includes(name));
  return isRow ? `${name} (${file})` : file;
}

export interface Admitted {
  documentId: number;
  contentId: number | null;
}

export function findAdmitted(store: Store, id: number): Admitted | null {
  const sql = "SELECT id AS documentId, content_id AS contentId FROM documents WHERE id = ?";
  return store.get<Admitted>(sql, id) ?? null;
}

/** SQL: a row of `contents` has its bytes. Of a document past a limit, only the hash is stored. */
export const HAS_BYTES = `(length(bytes) > 0 OR sha256 = '${sha256("")}')`;

/** Stores a document, unless it has been forgotten. `content` is null where the source could not be opened. */
export function admitDocument(
  store: Store,
  source: CountedSource,
  content: Content | null,
  readmit = false,
  isPastLimit = false,
): Admitted | null {
  const hashed = content && { ...content, sha256: hashOf(content) };
  const [path, name] = [storedPath(source.path), source.id];
  return store.transaction(() => {
    if (readmit) readmitForgotten(store, barsOf(source, content));
    const isBarred = (bar: string | null): unknown => store.get("SELECT 1 FROM forgotten WHERE fingerprint = ?", bar);
    if (store.get("SELECT 1 FROM forgotten") && barsOf(source, content).some(isBarred)) return null;
    const contentId = hashed && saveContent(store, isPastLimit ? { ...hashed, bytes: new Uint8Array() } : hashed);
    if (contentId && content?.beside)
      saveRowCells(store, contentId, sha256(content.bytes), content.beside, isPastLimit);
    const key = [path, name, source.occurrence];
    const knownSource = store.value("SELECT id FROM sources WHERE path = ? AND name = ? AND occurrence = ?", ...key);
    const sourceId = knownSource ?? store.insert("sources", { path, name, occurrence: source.occurrence });
    const identity = [sourceId, contentId, source.patient];
    // A row is the same with and without --patient-column, and keeps its patient and what has been decided about it.
    const same = `SELECT id AS documentId, content_id AS contentId, patient FROM documents
      WHERE source_id = ? AND content_id IS ? AND coalesce(patient = ?, 1) ORDER BY patient IS ? DESC, id DESC`;
    const known =
      knownSource === undefined
        ? undefined
        : store.get<Admitted & { patient: string | null }>(same, ...identity, source.patient);
    if (known?.patient === null && source.patient !== null) {
      store.run("UPDATE documents SET patient = ? WHERE id = ?", source.patient, known.documentId);
    }
    if (known) return known;
    const sql =
      "INSERT INTO documents (source_id, content_id, patient, added_at, header, revision) VALUES (?, ?, ?, ?, ?, ?)";
    const message = [content?.header, content?.revision].map((one) => (one ? JSON.stringify(one) : null));
    return { documentId: store.run(sql, ...identity, new Date().toISOString(), ...message), contentId };
  });
}

/** The fingerprints under which this document may have been forgotten. */
function barsOf(source: Source, content: Content | null): (string | null)[] {
  const [path, { patient }] = [storedPath(source.path), source];
  const knownBy = content && (content.beside ? sha256(content.bytes) : hashOf(content));
  return [source.id, ...(source.formerId ? [source.formerId] : [])].flatMap((name) => {
    const key = { path, name, patient, format: content?.format ?? null, sha256: knownBy };
    return [fingerprintOf(key), rowFingerprint(key, patient !== null)];
  });
}

/** A header changes what is read, so it is part of the content. The time at which a message was sent is not. */
const hashOf = oncePer(({ bytes, header, revision, beside }: Content): string => {
  if (beside) return hashJson([sha256(bytes), beside]);
  return header ? hashJson([sha256(bytes), header, revision?.id ?? null, revision?.part ?? null]) : sha256(bytes);
});

export function contentOf(store: Store, documentId: number): Content | undefined {
  const row = store.get<Pick<Content, "format" | "bytes"> & Record<"header" | "beside", string | null>>(
    `SELECT format, bytes, header, cells AS beside FROM documents JOIN contents ON contents.id = documents.content_id
     LEFT JOIN row_cells ON row_cells.content_id = contents.id WHERE documents.id = ? AND ${HAS_BYTES}`,
    documentId,
  );
  return (
    row && {
      ...row,
      header: JSON.parse(row.header ?? "null") ?? undefined,
      beside: JSON.parse(row.beside ?? "null") ?? undefined,
    }
  );
}

export function hasReading(store: Store, content: Content, reader: string): boolean {
  const sql = `SELECT 1 FROM contents JOIN readings ON content_id = contents.id WHERE sha256 = ? AND format = ? AND reader = ?`;
  return store.get(sql, hashOf(content), content.format, reader) !== undefined;
}

/** Keeps only the hash of an upload that has turned out to be past a limit, unless an earlier run could read it. */
export function dropBytes(store: Store, contentId: number): void {
  if (store.get("SELECT 1 FROM readings WHERE content_id = ?", contentId)) return;
  store.run("UPDATE contents SET bytes = x'' WHERE id = ?", contentId);
  store.run("UPDATE row_cells SET cells = 'null' WHERE content_id = ?", contentId);
}

export function formatOf(store: Store, documentId: number): Content["format"] | undefined {
  return store.value(
    `SELECT format FROM documents JOIN contents ON contents.id = content_id WHERE documents.id = ? AND ${HAS_BYTES}`,
    documentId,
  );
}

export function pathOf(store: Store, documentId: number): string {
  return (
    store.value(
      "SELECT path FROM documents JOIN sources ON sources.id = source_id WHERE documents.id = ?",
      documentId,
    ) ?? ""
  );
}

function saveContent(store: Store, { format, bytes, sha256 }: Content & { sha256: string }): number {
  const sql = `SELECT id, ${HAS_BYTES} AS hasBytes FROM contents WHERE sha256 = ? AND format = ?`;
  const known = store.get<Record<"id" | "hasBytes", number>>(sql, sha256, format);
  if (known && !known.hasBytes) store.run("UPDATE contents SET bytes = ? WHERE id = ?", bytes, known.id);
  return known?.id ?? store.insert("contents", { sha256, format, bytes });
}

export type DocumentKey = Record<"path" | "name", string> & Record<"patient" | "format" | "sha256", string | null>;

/**
 * Recognises a forgotten document. A file is known by its bytes, since a path would also bar the next letter that a
 * scanner saves there. A row needs its patient or id too: its text alone would bar everyone's "Prostatakarzinom".
 */
export function fingerprintOf({ path, name, patient, format, sha256 }: DocumentKey): string {
  if (sha256 === null) return hashJson({ path, name });
  return hashJson(format !== "snippet" ? { sha256 } : patient === null ? { sha256, name } : { sha256, patient });
}

/** A second fingerprint for a row, which keeps it barred when its table gains or loses a patient column. */
export function rowFingerprint({ path, name, format, sha256 }: DocumentKey, withPatient: boolean): string | null {
  return format === "snippet" ? hashJson({ sha256, path, name, withPatient }) : null;
}

type ReadingRow = { id: number; text: string; layout: string };

function toReading({ text, layout }: ReadingRow): Reading {
  return { text, ...JSON.parse(layout) };
}

export function findReading(
  store: Store,
  contentId: number,
  reader: string,
): { id: number; reading: Reading } | undefined {
  const row = store.get<ReadingRow>("SELECT * FROM readings WHERE content_id = ? AND reader = ?", contentId, reader);
  return row && { id: row.id, reading: toReading(row) };
}

/** The text that a run's evidence points into. */
export function readingOf(store: Store, documentId: number, run: number): Reading | undefined {
  const row = store.get<ReadingRow>(
    "SELECT readings.* FROM results JOIN readings ON readings.id = reading_id WHERE document_id = ? AND run_id = ?",
    documentId,
    run,
  );
  return row && toReading(row);
}

/** Gives its id. One that is there already stays. */
export function saveReading(store: Store, contentId: number, reader: string, { text, ...layout }: Reading): number {
  return store.transaction(
    () =>
      store.value("SELECT id FROM readings WHERE content_id = ? AND reader = ?", contentId, reader) ??
      store.insert("readings", { content_id: contentId, reader, text, layout: JSON.stringify(layout) }),
  );
}
