// SQLite would give the number of a removed row to the next one, while a batch or a tab may still hold it. These tables
// were released without AUTOINCREMENT.
import type { Store } from "./store.js";

const TABLES = ["documents", "contents"] as const;

/** SQL for the highest number that the table has ever had. */
export function lastId(table: (typeof TABLES)[number]): string {
  return `max(coalesce((SELECT max(id) FROM ${table}), 0),
    coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE name = 'last of ${table}'), 0))`;
}

/** Goes before any removal. */
export function keepLastIds(store: Store): void {
  for (const table of TABLES)
    store.run(`INSERT OR REPLACE INTO settings VALUES ('last of ${table}', ${lastId(table)})`);
}
