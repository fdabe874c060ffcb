import type { Store } from "./store.js";

export function loadSetting(store: Store, name: string): string | undefined {
  return store.column<string>("SELECT value FROM settings WHERE name = ?", name)[0];
}

export function saveSetting(store: Store, name: string, value: string): void {
  store.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value);
}
