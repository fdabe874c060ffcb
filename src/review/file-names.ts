import type { Store } from "../store/store.js";

/** A letter's name as the lists show it, with folder and extension. Exports know it by its shorter id. */
export function fileNameOf(store: Store, id: number): string | undefined {
  return store.value<string | null>("SELECT summary ->> 'file' FROM cases WHERE document_id = ?", id) ?? undefined;
}
