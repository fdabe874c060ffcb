// Who reports, and who the patients are: from two tables, or else as they have been imported.
import { UsageError } from "../../errors.js";
import { readUserFile } from "../../files/read-file.js";
import { countImported, masterRowOf } from "../../store/imports.js";
import { zerosAre } from "../../store/patient-numbers.js";
import { loadSetting, saveSetting } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { type MasterData, readMasterData } from "./master-data.js";
import type { UserStatements } from "./report.js";
import { readSender, type Sender } from "./sender.js";

/** The tables that are given for one export. They are not stored. */
export interface GivenTables {
  sender?: Sender | undefined;
  masterData?: MasterData | undefined;
}

export function storedSender(store: Store): Sender | null {
  return JSON.parse(loadSetting(store, "sender") ?? "null");
}

export function saveSender(store: Store, sender: Sender): void {
  saveSetting(store, "sender", JSON.stringify(sender));
}

export const NO_STATEMENTS =
  "oBDS needs the sender and the patients' master data. Give --sender FILE and --patients FILE, or import them once " +
  "with `tumordoku registry sender` and `tumordoku registry patients`.";

export async function readTables({ sender, patients }: { sender?: string; patients?: string }): Promise<GivenTables> {
  return {
    sender: sender ? await readSender(await readUserFile(sender)) : undefined,
    masterData: patients ? await readMasterData(await readUserFile(patients)) : undefined,
  };
}

export function statementsOf(store: Store, { sender: given, masterData }: GivenTables): UserStatements {
  const sender = given ?? storedSender(store);
  if (!sender || (!masterData && countImported(store).patients === 0)) throw new UsageError(NO_STATEMENTS);
  return { sender, masterOf: masterDataOf(store, { masterData }) };
}

export function masterDataOf(store: Store, { masterData }: GivenTables): UserStatements["masterOf"] {
  if (!masterData) return (patient) => masterRowOf(store, patient);
  const bare = (patient: string): string => patient.replace(/^0+/, "");
  const loose = new Map(zerosAre(store) === "ignored" ? Array.from(masterData, ([id, row]) => [bare(id), row]) : []);
  return (patient) => masterData.get(patient) ?? loose.get(bare(patient));
}
