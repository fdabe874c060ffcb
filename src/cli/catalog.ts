import { importCatalog } from "../imports/catalog/import-catalog.js";
import type { StoreOptions } from "../store/open.js";
import { formatCount } from "../wording/units.js";

export async function importFiles(paths: string[], flags: StoreOptions): Promise<void> {
  const { imported, errors } = await importCatalog(paths, flags);
  for (const { name, format, year, entries, others } of imported) {
    const what = formatCount(entries, format === "Alpha-ID" ? "wording" : "code");
    console.log(
      `Imported ${what} of chapter II and ${others} of other chapters from ${name} (${format}, ${year ?? "year unknown"}).`,
    );
  }
  for (const error of errors) console.error(error);
  if (errors.length > 0) process.exitCode = 1;
}
