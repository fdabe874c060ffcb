// The two tables that oBDS needs, stored once for every export.
import { basename } from "node:path";
import { type MasterData, readMasterData } from "../export/obds/master-data.js";
import { readSender } from "../export/obds/sender.js";
import { saveSender } from "../export/obds/statements.js";
import { readUserFile } from "../files/read-file.js";
import { saveMasterData } from "../store/imports.js";
import { createStore, type StoreOptions, withStore } from "../store/open.js";
import type { Store } from "../store/store.js";
import type { KnownImport } from "./known-tumors/import-known.js";

/** Imports the patients' master data, from CSV or XLSX. A row replaces the one with its patient's number. */
export async function importMasterData(path: string, options: StoreOptions = {}): Promise<KnownImport> {
  const rows = await readMasterData(await readUserFile(path));
  return withStore(options, (store) => saveMasterTable(store, basename(path), rows), createStore);
}

/** A faulty row is stored too, so that its patient's report can say what it lacks. */
export function saveMasterTable(store: Store, name: string, rows: MasterData): KnownImport {
  const errors = [...rows.values()].flatMap(({ row, problems }) =>
    problems.length > 0 ? `Zeile ${row}: ${problems.join("; ")}` : [],
  );
  return { ...saveMasterData(store, name, rows), errors, notes: [] };
}

/** Imports who reports, in place of the last such table. */
export async function importSender(path: string, options: StoreOptions = {}): Promise<void> {
  const sender = await readSender(await readUserFile(path));
  withStore(options, (store) => saveSender(store, sender), createStore);
}
