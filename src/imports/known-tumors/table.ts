import { group as groupBy } from "d3-array";
import type { KnownTumor } from "../../cases/patient.js";
import { isPatientNumber, isPlaceholder } from "../../documents/tables/cell-kinds.js";
import { headerWord, PATIENT, PATIENT_OR_NAME } from "../../documents/tables/column-words.js";
import { readDate } from "../../documents/tables/date-cell.js";
import { ROUNDED } from "../../documents/tables/row-documents.js";
import type { MasterData } from "../../export/obds/master-data.js";
import type { Limits } from "../../files/limits.js";
import { refusal } from "../../files/read-file.js";
import type { Row } from "../../files/tables/protocol.js";
import { readSheets } from "../../files/tables/sheets.js";
import { isPrimaryCode } from "../../oncology/icd10.js";
import { readCode, readSide } from "./cells.js";

export type RowFault =
  "cells" | "patient" | "rounded" | "id" | "code" | "no-primary" | "side" | "date" | "repeated" | "message";

export interface RowAddress {
  sheet: number | null;
  row: number;
  /** `row` counts the messages of an oBDS file. */
  isMessage?: boolean;
}

export interface KnownTable {
  rows: (RowAddress & { patient: string; tumor: KnownTumor })[];
  faults: (RowAddress & { fault: RowFault })[];
  /** Optional columns that a sheet lacks. */
  absent: ("side" | "date")[];
  /** Sheets without the header. */
  skipped: number[];
  /** An oBDS file has its patients' master data too. */
  master?: MasterData;
  /** How many of its messages are of a type that is not read. */
  unsupported?: number;
}

/** In order of preference. */
const HEADERS = {
  patient: [PATIENT, PATIENT_OR_NAME],
  id: [/^(?:tumou?r|registry|register)(?:id|nr|no|nummer|number|kennung)$/, /^(?:id|kennung)$/],
  code: [
    /^(?:diagnose|diagnosis|tumou?r|primaertumor)?icd(?:10)?(?:gm)?(?:[ck]ode)?$/,
    /^(?:diagnose|diagnosis)?(?:[ck]ode|schluessel)$/,
    /^diagnos(?:e|is)$/,
  ],
  side: [/^(?:seite|seitenlokalisation|seitenangabe|lateralitaet|side|laterality)$/],
  date: [
    /^(?:(?:erst)?diagnosedatum|erstdiagnose|ed|eddatum|datum(?:der)?(?:erst)?diagnose|(?:first)?diagnosisdate|firstdiagnosis|dateof(?:first)?diagnosis)$/,
    /^(?:datum|date)$/,
  ],
};
type Column = keyof typeof HEADERS;
const COLUMNS = Object.keys(HEADERS) as Column[];
const REQUIRED: Column[] = ["patient", "code", "id"];
/** The longest Tumor_ID that oBDS allows. */
const LONGEST_ID = 50;

function columnsCalled(column: Column, names: string[]): number[] {
  const words = names.map((name) => headerWord(name.slice(0, 100)));
  const found = HEADERS[column].map((pattern) => words.flatMap((word, at) => (pattern.test(word) ? [at] : [])));
  return found.find(({ length }) => length > 0) ?? [];
}

function score(names: string[]): number {
  const has = (column: Column): boolean => columnsCalled(column, names).length > 0;
  return REQUIRED.every(has) ? COLUMNS.filter(has).length : 0;
}

/** Rejects with a `TumordokuError` when the file as a whole cannot be read. A bad row costs only itself. */
export async function readKnownTable(name: string, bytes: Uint8Array, limits: Limits): Promise<KnownTable> {
  const sheets = await readSheets(name, bytes, score, limits);
  if (sheets.every(({ names }) => names.length === 0)) {
    throw refusal(
      name,
      "has no header with the patient, the code and the tumor's id. Call them Patient, ICD-10 and Tumor-ID",
    );
  }
  const table: KnownTable = { rows: [], faults: [], absent: [], skipped: [] };
  for (const { number: sheet, names, rows } of sheets) {
    if (names.length === 0) {
      table.skipped.push(sheet ?? 1);
      continue;
    }
    const columns = new Map(COLUMNS.map((column) => [column, columnsCalled(column, names)]));
    const [twice] = [...columns].find(([, found]) => found.length > 1) ?? [];
    if (twice) throw refusal(name, `has two columns that could hold the ${twice}. Rename one`);
    table.absent.push(...(["side", "date"] as const).filter((column) => columns.get(column)?.length === 0));
    const mayHoldNames = !names.some((header) => PATIENT.test(headerWord(header)));
    for (const row of rows) {
      const read = readRow(row, columns, mayHoldNames);
      if (typeof read === "string") table.faults.push({ sheet, row: row.row, fault: read });
      else table.rows.push({ sheet, row: row.row, ...read });
    }
  }
  return withoutContradictions(table);
}

function readRow(
  { cells, problem }: Row,
  columns: Map<Column, number[]>,
  mayHoldNames: boolean,
): RowFault | { patient: string; tumor: KnownTumor } {
  if (problem) return "cells";
  const raw = (column: Column): string => (cells[columns.get(column)?.[0] ?? -1] ?? "").trim().normalize();
  const cell = (column: Column): string => (isPlaceholder(raw(column)) ? "" : raw(column));
  // pandas writes 4711.0, and ="004711" keeps Excel from dropping the zeros.
  const number = (column: Column): string => cell(column).replace(/^(\d+)\.0$|^="(.*)"$/, "$1$2");
  const [patient, id] = [number("patient"), number("id")];
  if (ROUNDED.test(patient) || ROUNDED.test(id)) return "rounded";
  if (/^0*$/.test(patient) || (mayHoldNames && !isPatientNumber(patient))) return "patient";
  if (id === "" || id.length > LONGEST_ID || /\p{C}/u.test(id)) return "id";
  const coded = readCode(cell("code"));
  if (!coded) return "code";
  if (!isPrimaryCode(coded.code)) return "no-primary";
  const side = readSide(raw("side")) ?? (cell("side") === "" ? coded.side : undefined);
  if (side === undefined || (coded.side !== null && side !== coded.side)) return "side";
  const firstDiagnosis = cell("date") === "" ? null : readDate(cell("date"));
  if (firstDiagnosis === undefined) return "date";
  return { patient, tumor: { id, code: coded.code, side, firstDiagnosis } };
}

/** If two rows disagree about the same tumor, both are left out. */
function withoutContradictions(table: KnownTable): KnownTable {
  const rows = [...groupBy(table.rows, ({ patient, tumor }) => `${patient}\n${tumor.id}`).values()].flatMap((same) => {
    if (new Set(same.map(({ tumor }) => JSON.stringify(tumor))).size === 1) return same.slice(0, 1);
    for (const { sheet, row } of same) table.faults.push({ sheet, row, fault: "repeated" });
    return [];
  });
  table.faults.sort((a, b) => (a.sheet ?? 0) - (b.sheet ?? 0) || a.row - b.row);
  return { ...table, rows, absent: [...new Set(table.absent)] };
}
