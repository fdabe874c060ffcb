import type { Store } from "./store.js";

export function loadSetting(store: Store, name: string): string | undefined {
  return store.value<string>("SELECT value FROM settings WHERE name = ?", name);
}

export function saveSetting(store: Store, name: string, value: string): void {
  store.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value);
}
