import { sha256 } from "../files/hash.js";
import { storedPath } from "./documents.js";
import type { Store } from "./store.js";

/** `state` is whatever changes when the file does. */
type Watched = Record<"path" | "state", string>;

export function isTaken(store: Store, file: Watched): boolean {
  return store.get("SELECT 1 FROM watched_files WHERE path = ? AND state = ?", ...hashesOf(file)) !== undefined;
}

export function markTaken(store: Store, file: Watched): void {
  store.run("INSERT OR REPLACE INTO watched_files VALUES (?, ?)", ...hashesOf(file));
}

function hashesOf({ path, state }: Watched): string[] {
  return [sha256(storedPath(path)), sha256(state)];
}
