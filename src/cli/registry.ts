import { importKnownTumors } from "../imports/known-tumors/import-known.js";
import type { StoreOptions } from "../store/open.js";
import { formatCount } from "../wording/units.js";

export async function importFile(path: string, flags: StoreOptions & { json?: boolean }): Promise<void> {
  const result = await importKnownTumors(path, flags);
  const { added, updated, unchanged, errors, notes } = result;
  for (const message of [...errors, ...notes]) console.error(message);
  const left = errors.length > 0 ? ` Left out ${formatCount(errors.length, "row")}.` : "";
  const count = formatCount(added + updated + unchanged, "documented tumor");
  const summary = `Imported ${count}: ${added} added, ${updated} updated, ${unchanged} unchanged.${left}`;
  console.log(flags.json ? JSON.stringify(result) : summary);
  if (errors.length > 0) process.exitCode = 1;
}
