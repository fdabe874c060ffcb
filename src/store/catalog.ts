import { diagnosisCatalog } from "../extraction/comorbidities/catalog.js";
import { hashJson } from "../files/hash.js";
import { buildCatalog, type Catalog, type CatalogEntry, isOfTumor } from "../oncology/catalog/catalog.js";
import { codeList } from "../oncology/code-list.js";
import type { Store } from "./store.js";

/** A file replaces the entries that the same kind of file, of the same year, brought before. */
export function saveCatalogFile(store: Store, format: string, year: number | null, entries: CatalogEntry[]): void {
  // Kept apart, since chapter II is a twentieth of the whole and all that most runs need.
  const [tumors, others] = [entries.filter(isOfTumor), entries.filter((entry) => !isOfTumor(entry))];
  const sql = "INSERT OR REPLACE INTO catalog_files (format, year, entries, others) VALUES (?, ?, ?, ?)";
  store.run(sql, format, year ?? 0, JSON.stringify(tumors), JSON.stringify(others));
}

export function latestCatalogYear(store: Store, format: string): number {
  return store.value("SELECT max(year) FROM catalog_files WHERE format = ?", format) ?? 0;
}

/** Of each kind of file, the latest year's. */
export function loadCatalog(store: Store): { catalog: Catalog | undefined; version: string | null } {
  const files = store.all<{ entries: string }>(
    "SELECT entries, max(year) FROM catalog_files GROUP BY format ORDER BY format",
  );
  const entries: CatalogEntry[] = files.flatMap((file) => JSON.parse(file.entries));
  if (entries.length === 0) return { catalog: undefined, version: null };
  return { catalog: buildCatalog(entries), version: hashJson(entries) };
}

/** Likewise, the entries outside chapter II. */
export function loadOtherChapters(store: Store): CatalogEntry[] {
  const files = store.all<{ others: string | null }>(
    "SELECT others, max(year) FROM catalog_files GROUP BY format ORDER BY format",
  );
  return files.flatMap(({ others }) => JSON.parse(others ?? "[]"));
}

/** Builds once for each state of the imported files, since the review page asks at every key. */
function oncePerImport<T>(build: (store: Store) => T): (store: Store) => T {
  const built = new WeakMap<Store, { stamp: string; value: T }>();
  return (store) => {
    const stamp = store
      .column<string>("SELECT rowid || format || year || octet_length(entries) FROM catalog_files")
      .join();
    const kept = built.get(store);
    if (kept?.stamp === stamp) return kept.value;
    const value = build(store);
    built.set(store, { stamp, value });
    return value;
  };
}

export const loadCodeList = oncePerImport((store) => codeList(loadCatalog(store).catalog));

export const loadDiagnosisCatalog = oncePerImport((store) => diagnosisCatalog(loadOtherChapters(store)));
