import { TumordokuError } from "../errors.js";
import { importMasterData, importSender } from "../imports/import-statements.js";
import { importKnownTumors, type KnownImport } from "../imports/known-tumors/import-known.js";
import { listImports, takeBackImport } from "../store/imports.js";
import { createStore, type StoreOptions, withStore } from "../store/open.js";
import { saveZeros, type Zeros } from "../store/patient-numbers.js";
import { formatCount } from "../wording/units.js";
import { formatTable } from "./table.js";

type Flags = StoreOptions & { json?: boolean };

export async function importTumors(path: string, flags: Flags): Promise<void> {
  report(await importKnownTumors(path, flags), flags, "documented tumor", (rows) => `Left out ${rows}.`);
}

export async function importPatients(path: string, flags: Flags): Promise<void> {
  report(await importMasterData(path, flags), flags, "patient", (rows) => `${rows} must be corrected before a report.`);
}

function report(result: KnownImport, { json }: Flags, noun: string, onFaults: (rows: string) => string): void {
  const { added, updated, unchanged, errors, notes } = result;
  for (const message of [...errors, ...notes]) console.error(message);
  const faults = errors.length > 0 ? ` ${onFaults(formatCount(errors.length, "row"))}` : "";
  const count = formatCount(added + updated + unchanged, noun);
  const summary = `Imported ${count}: ${added} added, ${updated} updated, ${unchanged} unchanged.${faults}`;
  console.log(json ? JSON.stringify(result) : summary);
  if (errors.length > 0) process.exitCode = 1;
}

export async function sender(path: string, flags: Flags): Promise<void> {
  await importSender(path, flags);
  console.log("Imported the sender.");
}

export function list(flags: Flags): void {
  const imports = withStore(flags, listImports);
  const rows = imports.map(({ id, kind, name, rows, addedAt }) => [
    String(id),
    kind,
    name || "-",
    String(rows),
    addedAt.slice(0, 10),
  ]);
  if (flags.json) console.log(JSON.stringify(imports));
  else
    console.log(
      rows.length > 0 ? formatTable(["Import", "Of", "File", "Rows", "Date"], rows) : "Nothing has been imported.",
    );
}

export function undo(id: number, flags: Flags): void {
  if (!withStore(flags, (store) => takeBackImport(store, id))) {
    throw new TumordokuError(`There is no import ${id}. \`tumordoku registry list\` lists them.`);
  }
  console.log(`Took back import ${id}.`);
}

export function zeros(meaning: Zeros, flags: Flags): void {
  withStore(flags, (store) => saveZeros(store, meaning), createStore);
  console.log(`004711 and 4711 are now ${meaning === "ignored" ? "one patient" : "two patients"}.`);
}
