import { resolve } from "node:path";
import type { Content, Reading, Source } from "../documents/document.js";
import { hashJson, sha256 } from "../hash.js";
import type { Store } from "./store.js";

type Id = { id: number };

/** A source, and how many earlier rows of its table have the same id. */
export type Place = Source & { occurrence: number };

/** Gives each source of a batch its place, when called with them in order. */
export function placer(): (source: Source) => Place {
  const counts = new Map<string, number>();
  return (source) => {
    if (source.row === null) return { ...source, occurrence: 0 };
    const key = `${source.path}\0${source.id}`;
    const occurrence = counts.get(key) ?? 0;
    counts.set(key, occurrence + 1);
    return { ...source, occurrence };
  };
}

export interface Admitted {
  documentId: number;
  contentId: number | null;
  fingerprint: string;
}

/** Stores a document, unless it has been forgotten. `content` is null where the source could not be opened. */
export function admitDocument(
  store: Store,
  place: Place,
  content: Content,
  readmit?: boolean,
): (Admitted & { contentId: number }) | null;
export function admitDocument(store: Store, place: Place, content: null, readmit?: boolean): Admitted | null;
export function admitDocument(store: Store, place: Place, content: Content | null, readmit = false): Admitted | null {
  const hashed = content && { ...content, sha256: sha256(content.bytes) };
  const [path, name] = [resolve(place.path), place.id];
  const fingerprint = fingerprintOf({ path, name, patient: place.patient, format: null, sha256: null, ...hashed });
  return store.transaction(() => {
    if (readmit) store.run("DELETE FROM forgotten WHERE fingerprint = ?", fingerprint);
    if (isForgotten(store, fingerprint)) return null;
    const contentId = hashed && saveContent(store, hashed);
    const key = [path, name, place.occurrence];
    const sourceId =
      store.get<Id>("SELECT id FROM sources WHERE path = ? AND name = ? AND occurrence = ?", ...key)?.id ??
      store.run("INSERT INTO sources (path, name, occurrence) VALUES (?, ?, ?)", ...key);
    const identity = [sourceId, contentId, place.patient];
    const documentId =
      store.get<Id>("SELECT id FROM documents WHERE source_id = ? AND content_id IS ? AND patient IS ?", ...identity)
        ?.id ??
      store.run(
        "INSERT INTO documents (source_id, content_id, patient, added_at) VALUES (?, ?, ?, ?)",
        ...identity,
        new Date().toISOString(),
      );
    return { documentId, contentId, fingerprint };
  });
}

function saveContent(store: Store, { format, bytes, sha256 }: Content & { sha256: string }): number {
  return (
    store.get<Id>("SELECT id FROM contents WHERE sha256 = ? AND format = ?", sha256, format)?.id ??
    store.run("INSERT INTO contents (sha256, format, bytes) VALUES (?, ?, ?)", sha256, format, bytes)
  );
}

export type DocumentMarks = Record<"path" | "name", string> & Record<"patient" | "format" | "sha256", string | null>;

/**
 * What a forgotten document is known again by. A file is its bytes, wherever it lies: a path would also bar the next
 * letter that a scanner saves there. A row's text alone would bar every other patient's "Prostatakarzinom".
 */
export function fingerprintOf({ path, name, patient, format, sha256 }: DocumentMarks): string {
  if (sha256 === null) return hashJson({ path, name });
  return hashJson(format !== "snippet" ? { sha256 } : patient === null ? { sha256, name } : { sha256, patient });
}

export function isForgotten(store: Store, fingerprint: string): boolean {
  return store.get("SELECT 1 FROM forgotten WHERE fingerprint = ?", fingerprint) !== undefined;
}

export interface StoredReading {
  id: number;
  reading: Reading;
}

export function findReading(store: Store, contentId: number, reader: string): StoredReading | undefined {
  const row = store.get<Id & { text: string; layout: string }>(
    "SELECT id, text, layout FROM readings WHERE content_id = ? AND reader = ?",
    contentId,
    reader,
  );
  return row && { id: row.id, reading: { text: row.text, ...JSON.parse(row.layout) } };
}

export function saveReading(store: Store, contentId: number, reader: string, reading: Reading): StoredReading {
  const { text, ...layout } = reading;
  const sql = "INSERT INTO readings (content_id, reader, text, layout) VALUES (?, ?, ?, ?)";
  return store.transaction(
    () =>
      findReading(store, contentId, reader) ?? {
        id: store.run(sql, contentId, reader, text, JSON.stringify(layout)),
        reading,
      },
  );
}
