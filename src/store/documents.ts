import { resolve } from "node:path";
import type { Content, Reading, Source } from "../documents/document.js";
import { sha256 } from "../hash.js";
import type { Store } from "./store.js";

type Id = { id: number };

export function saveContent(store: Store, { format, bytes }: Content): number {
  const hash = sha256(bytes);
  return (
    store.get<Id>("SELECT id FROM contents WHERE sha256 = ? AND format = ?", hash, format)?.id ??
    store.run("INSERT INTO contents (sha256, format, bytes) VALUES (?, ?, ?)", hash, format, bytes)
  );
}

/** Gives the content's id. */
export function saveSnippet(store: Store, text: string): number {
  return saveContent(store, { format: "snippet", bytes: Buffer.from(text) });
}

/** `occurrence` counts the earlier rows with the same id in the same table. */
export function saveDocument(store: Store, source: Source, occurrence: number, contentId: number | null): number {
  return store.transaction(() => {
    const key = [resolve(source.path), source.id, occurrence];
    const sourceId =
      store.get<Id>("SELECT id FROM sources WHERE path = ? AND name = ? AND occurrence = ?", ...key)?.id ??
      store.run("INSERT INTO sources (path, name, occurrence) VALUES (?, ?, ?)", ...key);
    const identity = [sourceId, contentId, source.patient];
    return (
      store.get<Id>("SELECT id FROM documents WHERE source_id = ? AND content_id IS ? AND patient IS ?", ...identity)
        ?.id ??
      store.run(
        "INSERT INTO documents (source_id, content_id, patient, added_at) VALUES (?, ?, ?, ?)",
        ...identity,
        new Date().toISOString(),
      )
    );
  });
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
