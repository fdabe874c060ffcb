// What the hospital knows already: its documented tumors, and its patients' master data.
import type { KnownTumor } from "../cases/patient.js";
import { eventsOfMessages, type RegistryMessage } from "../cases/registry-message.js";
import { hashJson } from "../files/hash.js";
import { importedRows, zerosAre } from "./patient-numbers.js";
import type { Store } from "./store.js";

export interface Import {
  id: number;
  kind: "tumors" | "patients";
  /** The file's. Empty for what was imported before imports were told apart. */
  name: string;
  addedAt: string;
  rows: number;
}

export type ImportCounts = Record<"added" | "updated" | "unchanged", number>;

export function listImports(store: Store): Import[] {
  return store.all(`SELECT id, kind, name, added_at AS addedAt,
    (SELECT count(*) FROM known_tumors WHERE import_id = id) + (SELECT count(*) FROM master_data WHERE import_id = id) AS rows
    FROM imports ORDER BY id DESC`);
}

/** Earlier imports count again. False if there is no such import. */
export function takeBackImport(store: Store, id: number): boolean {
  return store.transaction(() => {
    outdateCases(store, id);
    return store.all("DELETE FROM imports WHERE id = ? RETURNING id", id).length > 0;
  });
}

function outdateCases(store: Store, importId: number): void {
  store.run(
    `DELETE FROM cases WHERE ltrim(patient, '0') IN (SELECT ltrim(patient, '0') FROM known_tumors WHERE import_id = ?
       UNION SELECT ltrim(patient, '0') FROM master_data WHERE import_id = ?)`,
    importId,
    importId,
  );
}

interface Saving<Row> {
  /** The same row from the latest import that has it. */
  former(row: Row): { added_at: string; isSame: boolean } | undefined;
  save(row: Row, importId: number, addedAt: string): void;
}

/** A file without rows is no import. */
function saveImport(
  store: Store,
  kind: Import["kind"],
  name: string,
  rows: number,
  save: (id: number) => ImportCounts,
): ImportCounts {
  if (rows === 0) return { added: 0, updated: 0, unchanged: 0 };
  return store.transaction(() => {
    const id = store.insert("imports", { kind, name, added_at: new Date().toISOString() });
    const counts = save(id);
    outdateCases(store, id);
    return counts;
  });
}

/** A row keeps the time of its first import, which is what `forget --older-than` goes by. */
function saveRows<Row>(importId: number, rows: Row[], { former, save }: Saving<Row>): ImportCounts {
  const [counts, now] = [{ added: 0, updated: 0, unchanged: 0 }, new Date().toISOString()];
  for (const row of rows) {
    const earlier = former(row);
    counts[!earlier ? "added" : earlier.isSame ? "unchanged" : "updated"]++;
    save(row, importId, earlier?.added_at ?? now);
  }
  return counts;
}

type KnownRow = Pick<KnownTumor, "code" | "side"> & {
  registry_id: string;
  first_diagnosis: string | null;
  detail: string | null;
  added_at: string;
};

/** The latest import gives a tumor's code, side and date. Its messages add up, since a file may hold only a month's. */
export function knownTumorsOf(store: Store, patient: string): KnownTumor[] {
  const tumors = new Map<string, KnownTumor>();
  const messages = new Map<string, RegistryMessage>();
  for (const row of importedRows<KnownRow>(store, "known_tumors", patient).reverse()) {
    const { registry_id: id, code, side, first_diagnosis: firstDiagnosis } = row;
    const detail: Partial<KnownTumor> = JSON.parse(row.detail ?? "{}");
    tumors.set(id, { ...tumors.get(id), id, code, side, firstDiagnosis, ...detail });
    for (const message of detail.messages ?? []) messages.set(message.id, message);
  }
  for (const tumor of tumors.values()) {
    if (!tumor.messages) continue;
    tumor.messages = [...messages.values()].filter(({ tumorId }) => tumorId === tumor.id);
    tumor.events = eventsOfMessages(tumor.messages);
  }
  return [...tumors.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Those of whom an oBDS file has been imported. */
export function documentedPatients(store: Store): string[] {
  const sql = `SELECT min(patient) FROM known_tumors WHERE detail NOT NULL
    GROUP BY iif(?, ltrim(patient, '0'), patient) ORDER BY min(rowid)`;
  return store.column(sql, Number(zerosAre(store) === "ignored"));
}

/** The counts are of the tumors. `master` belongs to the same import, and is taken back with it. */
export function saveKnownTumors(
  store: Store,
  name: string,
  rows: { patient: string; tumor: KnownTumor }[],
  master = new Map<string, MasterRow>(),
): ImportCounts {
  const tumors: Saving<(typeof rows)[number]> = {
    former: ({ patient, tumor: { id, code, side, firstDiagnosis, messages = [] } }) => {
      const row = importedRows<KnownRow>(store, "known_tumors", patient).find((one) => one.registry_id === id);
      if (!row) return undefined;
      const known = new Set(knownTumorsOf(store, patient).flatMap((tumor) => tumor.messages?.map(hashJson) ?? []));
      const isSame = row.code === code && row.side === side && row.first_diagnosis === firstDiagnosis;
      return { ...row, isSame: isSame && messages.every((message) => known.has(hashJson(message))) };
    },
    save: ({ patient, tumor: { id, code, side, firstDiagnosis, ...detail } }, importId, addedAt) =>
      store.run(
        "INSERT INTO known_tumors VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ...[importId, patient, id, code, side, firstDiagnosis, addedAt],
        Object.keys(detail).length > 0 ? JSON.stringify(detail) : null,
      ),
  };
  return saveImport(store, "tumors", name, rows.length + master.size, (id) => {
    saveRows(id, [...master], masterSaving(store));
    return saveRows(id, rows, tumors);
  });
}

/** One patient's row of the table of master data. */
export interface MasterRow {
  row: number;
  /** By the column's name. */
  values: Partial<Record<string, string>>;
  /** In German. */
  problems: string[];
}

type StoredMaster = Record<"detail" | "added_at", string>;

export function masterRowOf(store: Store, patient: string): MasterRow | undefined {
  const [latest] = importedRows<StoredMaster>(store, "master_data", patient);
  return latest && JSON.parse(latest.detail);
}

export function saveMasterData(store: Store, name: string, rows: Map<string, MasterRow>): ImportCounts {
  return saveImport(store, "patients", name, rows.size, (id) => saveRows(id, [...rows], masterSaving(store)));
}

function masterSaving(store: Store): Saving<[patient: string, MasterRow]> {
  return {
    former: ([patient, { values }]) => {
      const [row] = importedRows<StoredMaster>(store, "master_data", patient);
      return row && { ...row, isSame: JSON.stringify(JSON.parse(row.detail).values) === JSON.stringify(values) };
    },
    save: ([patient, row], importId, addedAt) =>
      store.run("INSERT INTO master_data VALUES (?, ?, ?, ?)", importId, patient, JSON.stringify(row), addedAt),
  };
}

export function countImported(store: Store): Record<Import["kind"], number> {
  return {
    tumors: store.value("SELECT count(*) FROM (SELECT DISTINCT patient, registry_id FROM known_tumors)") ?? 0,
    patients: store.value("SELECT count(DISTINCT patient) FROM master_data") ?? 0,
  };
}

export function patientsWithLetters(store: Store): string[] {
  return store.column("SELECT DISTINCT patient FROM document_patients WHERE patient NOT NULL");
}
