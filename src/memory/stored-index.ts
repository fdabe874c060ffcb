import type { Store } from "../store/store.js";

/** The connections that have an index of their own, which is in no file. */
const withPassingIndex = new WeakSet<Store>();

/** Indexes an entry that lasts as long as the connection. Its id is negative, and lower than all before it. */
export function indexForNow(store: Store, id: number, excerpt: string): void {
  if (!withPassingIndex.has(store)) {
    store.run("CREATE VIRTUAL TABLE temp.passing_index USING fts5 (excerpt, content = '', tokenize = 'trigram')");
    withPassingIndex.add(store);
  }
  store.run("INSERT INTO passing_index (rowid, excerpt) VALUES (CAST(? AS INTEGER), ?)", -id, excerpt);
}

/** The latest entries whose excerpt holds these characters, which are quoted and so never query syntax. */
export function rowsWith(store: Store, characters: string, most: number): number[] {
  const phrase = `"${characters.replaceAll('"', '""')}"`;
  const search = (index: string): number[] =>
    store.column(`SELECT rowid FROM ${index}(?) ORDER BY rowid DESC LIMIT ${most}`, phrase);
  const passing = withPassingIndex.has(store) ? search("passing_index") : [];
  return [...passing.map((id) => -id), ...search("memory_index")];
}

export function loadVectors(store: Store, modelHash: string): Map<number, Float32Array> {
  const sql = "SELECT memory_id AS id, vector FROM memory_vectors WHERE model_hash = ?";
  const rows = store.all<{ id: number; vector: Uint8Array }>(sql, modelHash);
  return new Map(rows.map(({ id, vector }) => [id, new Float32Array(new Uint8Array(vector).buffer)]));
}

/** Does nothing if the entry has gone meanwhile. */
export function saveVector(store: Store, id: number, modelHash: string, vector: Float32Array): void {
  const sql = "INSERT OR IGNORE INTO memory_vectors SELECT id, ?, ? FROM memory WHERE id = ?";
  store.run(sql, modelHash, new Uint8Array(vector.buffer), id);
}
