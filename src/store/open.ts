import { existsSync } from "node:fs";
import { UsageError } from "../errors.js";
import { makeWholeFile } from "../files/whole-file.js";
import { DEFAULT_DB } from "./backup-folder.js";
import { networkShareWarning } from "./network-share.js";
import { type Opening, Store } from "./store.js";

export { DEFAULT_DB };

export interface StoreOptions {
  /** Default: `tumordoku.sqlite`. */
  db?: string;
}

/** Opens a database that must exist, for an export. On a full or read-only disk its writes are lost: see `isRescued`. */
export function openStore({ db }: StoreOptions): Store {
  return new Store(db ?? DEFAULT_DB, { create: false, rescue: "derive" });
}

/** Opens a database that must exist. On a full or read-only disk it can still be read, and a write fails. */
function openExisting({ db }: StoreOptions): Store {
  return new Store(db ?? DEFAULT_DB, { create: false, rescue: "read" });
}

/** Opens the database, or creates it. */
export function createStore(
  { db = DEFAULT_DB, onNote }: StoreOptions & { onNote?(note: string): void },
  { synced }: Pick<Opening, "synced"> = {},
): Store {
  const store = new Store(db, { create: true, synced });
  const warning = networkShareWarning(store.path);
  if (warning) onNote?.(warning);
  return store;
}

export function withStore<T>(options: StoreOptions, query: (store: Store) => T, open = openExisting): T {
  const store = open(options);
  try {
    return query(store);
  } finally {
    store.close();
  }
}

/** Writes a consistent copy of the database as one new file, also while other commands are using it. */
export async function backUp(file: string, options: StoreOptions = {}): Promise<void> {
  if (existsSync(file)) throw new UsageError(`${file} exists, and a backup replaces nothing. Name a new file.`);
  await makeWholeFile(file, async (part) => withStore(options, (store) => store.copyTo(part)));
}
