import { existsSync } from "node:fs";
import { UsageError } from "../errors.js";
import { makeWholeFile } from "../files/whole-file.js";
import { networkShareWarning } from "./network-share.js";
import { Store } from "./store.js";

export const DEFAULT_DB = "tumordoku.sqlite";

export interface StoreOptions {
  /** Default: `tumordoku.sqlite`. */
  db?: string;
}

/** Opens a database that must exist. */
export function openStore({ db }: StoreOptions): Store {
  return new Store(db ?? DEFAULT_DB, { create: false });
}

/** Opens the database, or creates it. */
export function createStore({ db, onNote }: StoreOptions & { onNote?(note: string): void }): Store {
  const store = new Store(db ?? DEFAULT_DB, { create: true });
  const warning = networkShareWarning(store.path);
  if (warning) onNote?.(warning);
  return store;
}

export function withStore<T>(options: StoreOptions, query: (store: Store) => T, open = openStore): T {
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
