import { importMemory, type MemoryImportOptions } from "../imports/import-memory.js";
import { formatCount } from "../wording/units.js";

export async function importFile(
  file: string,
  flags: MemoryImportOptions & { json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const counts = await importMemory(file, { ...flags, signal, onNote: console.error });
  const { imported, known, empty } = counts;
  if (empty > 0) console.error(`Passed over ${formatCount(empty, "row")} without text.`);
  const summary = `Imported ${formatCount(imported, "document")} into the memory; ${known} known already.`;
  console.log(flags.json ? JSON.stringify(counts) : summary);
}
