import type { Store } from "./store.js";

/** A file that the review page did not take. It stays listed until it is taken or dismissed. */
export interface Skipped {
  path: string;
  /** In German. */
  cause: string;
}

export function listSkipped(store: Store): Skipped[] {
  return store.all("SELECT path, cause FROM skipped ORDER BY added_at DESC, path");
}

export function countSkipped(store: Store): number {
  return store.value("SELECT count(*) FROM skipped") ?? 0;
}

/** A null cause says that the file has been taken. */
export function noteSkipped(store: Store, path: string, cause: string | null): void {
  if (cause === null) store.run("DELETE FROM skipped WHERE path = ?", path);
  else store.run("INSERT OR REPLACE INTO skipped VALUES (?, ?, ?)", path, cause, new Date().toISOString());
}

export function clearSkipped(store: Store): void {
  store.run("DELETE FROM skipped");
}
