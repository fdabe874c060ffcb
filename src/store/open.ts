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

export function withStore<T>(options: StoreOptions, query: (store: Store) => T): T {
  const store = openStore(options);
  try {
    return query(store);
  } finally {
    store.close();
  }
}
