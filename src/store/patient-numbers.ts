// Whether `004711` is `4711`. Staff say so once, for all numbers.
import { loadSetting, saveSetting } from "./settings.js";
import type { Store } from "./store.js";

export type Zeros = "ignored" | "significant";

export function zerosAre(store: Store): Zeros | null {
  return (loadSetting(store, "leadingZeros") as Zeros | undefined) ?? null;
}

/** The imported rows of a patient, in any spelling that counts as the same number. The latest come first. */
export function importedRows<Row>(store: Store, table: "known_tumors" | "master_data", patient: string): Row[] {
  return store.all(
    `SELECT * FROM ${table} WHERE ltrim(patient, '0') = ltrim(?, '0') AND (patient = ? OR ?) ORDER BY import_id DESC`,
    ...[patient, patient, Number(zerosAre(store) === "ignored")],
  );
}

/** The spelling that stands for this one. */
export function numberOf(store: Store, stated: string): string {
  return store.value<string>("SELECT number FROM patient_numbers WHERE bare = ltrim(?, '0')", stated) ?? stated;
}

/** Two numbers that differ only in leading zeros, as long as nobody has said what that means. */
export function doubtfulSpellings(store: Store): [string, string] | null {
  if (zerosAre(store)) return null;
  const found = store.get<{ long: string; short: string }>(
    `SELECT min(patient) AS long, max(patient) AS short
     FROM (SELECT patient FROM cases WHERE listed UNION SELECT patient FROM known_tumors UNION SELECT patient FROM master_data)
     GROUP BY ltrim(patient, '0') HAVING count(*) > 1`,
  );
  return found ? [found.long, found.short] : null;
}

/** A spelling that has been delivered goes first, since the ids of its reports are made from it. */
export function saveZeros(store: Store, zeros: Zeros): void {
  store.transaction(() => {
    if (zerosAre(store) === zeros) return;
    saveSetting(store, "leadingZeros", zeros);
    store.run("DELETE FROM patient_numbers");
    store.run("DELETE FROM cases");
    if (zeros === "significant") return;
    store.run(`INSERT OR IGNORE INTO patient_numbers
      SELECT ltrim(patient, '0'), patient FROM patient_tumors WHERE is_delivered AND patient NOT NULL ORDER BY id`);
  });
}

/** Fixes the spelling of a letter's number when it first comes up: that of the master data, or else its own. */
export function fixSpelling(store: Store, caseId: number): void {
  store.run(
    `INSERT OR IGNORE INTO patient_numbers
     SELECT ltrim(stated, '0'), coalesce((SELECT master.patient FROM master_data master
       WHERE ltrim(master.patient, '0') = ltrim(stated, '0')), stated)
     FROM document_patients WHERE document_id = ? AND stated NOT NULL`,
    caseId,
  );
}
