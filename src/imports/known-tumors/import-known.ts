import { basename } from "node:path";
import { type Limits, limitsOf } from "../../files/limits.js";
import { readBytes, type UserFile } from "../../files/read-file.js";
import { type ImportCounts, masterRowOf, patientsWithLetters, saveKnownTumors } from "../../store/imports.js";
import { createStore, type StoreOptions, withStore } from "../../store/open.js";
import { zerosAre } from "../../store/patient-numbers.js";
import type { Store } from "../../store/store.js";
import { isXml, readObds } from "../obds/read-obds.js";
import { type KnownTable, type RowAddress, type RowFault, readKnownTable } from "./table.js";

export interface KnownImport extends ImportCounts {
  /** One message for each row that was left out. The others are saved. No message holds patient data. */
  errors: string[];
  notes: string[];
}

/** Imports the tumors that a hospital has documented, from CSV, XLSX or oBDS. */
export async function importKnownTumors(
  path: string,
  options: StoreOptions & Partial<Limits> = {},
): Promise<KnownImport> {
  const limits = limitsOf(options);
  const table = await readKnown({ name: path, bytes: await readBytes(path, limits) }, limits);
  return withStore(options, (store) => saveKnownTable(store, basename(path), table, ENGLISH), createStore);
}

export function readKnown(file: UserFile, limits: Limits): Promise<KnownTable> {
  return isXml(file) ? readObds(file, limits) : readKnownTable(file.name, file.bytes, limits);
}

export interface ImportWords {
  address(address: RowAddress): string;
  /** Each completes the sentence that `address` begins. */
  faults: Record<RowFault, string>;
  absent: Record<"side" | "date", string>;
  skipped(sheet: number): string;
  unsupported(count: number): string;
  nearMiss(count: number, first: string): string;
}

export function saveKnownTable(store: Store, name: string, table: KnownTable, words: ImportWords): KnownImport {
  const { master, unsupported } = table;
  // An oBDS file has no place for what the patients' table says of all of a patient's reports.
  for (const [patient, { values }] of master ?? []) {
    const former = masterRowOf(store, patient)?.values;
    for (const key of ["Meldebegründung", "Eigene Leistung"] as const) values[key] = former?.[key];
  }
  const counts = saveKnownTumors(store, name, table.rows, master);
  // Once staff have said what leading zeros mean, those are no near miss.
  const spelled = (patient: string): string => (zerosAre(store) ? patient.replace(/^0+/, "") : patient);
  const exact = new Set(patientsWithLetters(store).map(spelled));
  const loose = new Set([...exact].map(looseId));
  const near = table.rows.filter(({ patient }) => !exact.has(spelled(patient)) && loose.has(looseId(patient)));
  return {
    ...counts,
    errors: table.faults.map(({ fault, ...address }) => `${words.address(address)} ${words.faults[fault]}`),
    notes: [
      ...table.skipped.map(words.skipped),
      ...(unsupported ? [words.unsupported(unsupported)] : []),
      ...[...(master?.values() ?? [])].flatMap(({ row, problems }) =>
        problems.length > 0 ? `Patient ${row}: ${problems.join("; ")}` : [],
      ),
      ...table.absent.map((column) => words.absent[column]),
      ...(near[0] ? [words.nearMiss(near.length, words.address(near[0]))] : []),
    ],
  };
}

function looseId(patient: string): string {
  return patient
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, "")
    .replace(/(?<!\d)0+(?=\d)/g, "");
}

const ENGLISH: ImportWords = {
  address: ({ sheet, row, isMessage }) =>
    `${isMessage ? "Message" : "Row"} ${row}${sheet === null ? "" : ` of sheet ${sheet}`}`,
  faults: {
    cells: "has more cells than the header, or an open quotation mark. Export the table again, or as XLSX.",
    patient: "has no patient number. Fill it in; a name is none.",
    rounded: "has a number that a spreadsheet has rounded. Export that column as text.",
    id: "has no tumor id of 1 to 50 characters. Fill it in.",
    code: "has no single ICD-10 code of a certain diagnosis. Write it as in C50.4.",
    "no-primary": "has a code that no primary tumor has. Give the primary's, or C80.0 if it is unknown.",
    side: "has no clear side. Write L, R, B, M, U or T, or leave it empty.",
    date: "has a date that is impossible or ambiguous. Write it as in 31.12.2020, 12/2020 or 2020.",
    repeated: "shares its patient and id with a row that has other values. Keep one of them.",
    message: "lacks a valid id, patient number, tumor id, code or date of diagnosis. Export it again.",
  },
  absent: {
    side: "No column is called Seite or side, so no side is compared.",
    date: "No column is called Diagnosedatum or date, so no date is compared.",
  },
  skipped: (sheet) => `Skipped sheet ${sheet}: it has no header with the patient, the code and the tumor's id.`,
  unsupported: (count) => `Messages that are not read, such as those of the type Pathologie: ${count}.`,
  nearMiss: (count, first) =>
    `Patient numbers that differ from a letter's only in leading zeros, capitals or punctuation: ${count} (first: ${first}). ` +
    "They are not joined. Write them as the letters do, or settle leading zeros with `tumordoku registry zeros`.",
};
