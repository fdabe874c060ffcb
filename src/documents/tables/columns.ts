import type { Row } from "../../files/tables/protocol.js";
import { type HeaderScore, toName } from "../../files/tables/sheets.js";
import { mayNameTumor } from "../../text/headings.js";
import type { Problem } from "../../wording/failures.js";
import { headerWord, IDS, PATIENT, PATIENT_OR_NAME, TEXT } from "./column-words.js";

/** Each is a header in any letter case, or a column's number from 1. In JSON Lines, it is a key. */
export interface ColumnOptions {
  textColumn?: string;
  idColumn?: string;
  patientColumn?: string;
}

export interface Columns {
  text: number;
  id: number | undefined;
  patient: number | undefined;
  /** What was decided without a header to go by. Each completes "FILE …". */
  notes: string[];
}

/** Completes "FILE …". It names columns by number, since a supposed header could hold patient data. */
export interface ColumnProblem {
  problem: Problem;
  mayHoldLetters: boolean;
}

export const COLUMN_FLAGS = { textColumn: "--text-column", idColumn: "--id-column", patientColumn: "--patient-column" };
export const COLUMN_OPTIONS = Object.keys(COLUMN_FLAGS) as (keyof ColumnOptions)[];
const LONGEST_HEADER = 80;
/** Cells longer than this on average hold prose, not names or addresses. */
const PROSE = 60;

export function headerScore(options: ColumnOptions): HeaderScore {
  const named = COLUMN_OPTIONS.flatMap((option) => (options[option] ? [toName(options[option])] : []));
  const isKnown = (name: string): boolean =>
    name.length <= LONGEST_HEADER &&
    [TEXT, ...IDS, PATIENT, PATIENT_OR_NAME].some((words) => words.test(headerWord(name)));
  return (names) => {
    const given = named.filter((name) => !isPosition(name) && names.includes(name)).length;
    const known = new Set(names.filter(isKnown)).size;
    // A row of data may have "Befund" as its kind of document.
    const holdsData = names.some((name) => name.length > LONGEST_HEADER || /^[\d\s./:-]+$/.test(name));
    return holdsData && given === 0 && known < 2 ? 0 : known + 10 * given;
  };
}

/** `names` is empty without a header. `sample` is the first rows. */
export function chooseColumns(names: string[], sample: Row[], options: ColumnOptions): Columns | ColumnProblem {
  const cells = cellsByColumn(sample);
  const prose = [...cells].filter(([, values]) => isProse(values)).map(([column]) => column);
  const refuse = (problem: Problem): ColumnProblem => ({ problem, mayHoldLetters: prose.length > 0 });
  const headed = (words: RegExp): number[] => names.flatMap((name, at) => (words.test(headerWord(name)) ? [at] : []));

  const given: Partial<Record<keyof ColumnOptions, number>> = {};
  for (const option of COLUMN_OPTIONS.filter((one) => options[one] !== undefined)) {
    const name = toName(options[option]);
    const column = isPosition(name) ? Number(name) - 1 : names.indexOf(name);
    const flag = COLUMN_FLAGS[option];
    if (!names[column] && !cells.has(column)) return refuse(`has no column "${options[option]}". Correct ${flag}`);
    if (names.lastIndexOf(name) > column) return refuse(`has two columns "${options[option]}". Give ${flag} a number`);
    given[option] = column;
  }

  const texts = given.textColumn === undefined ? textColumns(headed(TEXT), prose, cells) : [given.textColumn];
  const [text] = texts;
  if (text === undefined) return refuse("has no column that is clearly the text. Name it with --text-column");
  if (texts.length > 1) {
    return { problem: `could have its text in ${listed(texts)}. Choose with --text-column`, mayHoldLetters: true };
  }
  const notes: string[] = [];
  if (names.length === 0) notes.push(`has no known header, so every row is read, with column ${text + 1} as its text`);
  else if (given.textColumn === undefined && !headed(TEXT).includes(text)) {
    notes.push(`is read with column ${text + 1} as its text. --text-column names another`);
  }

  const unsure = headed(PATIENT_OR_NAME);
  const numbered = unsure.filter((column) => (cells.get(column) ?? []).every(isPatientNumber));
  const sure = headed(PATIENT);
  const patients = given.patientColumn === undefined ? (sure.length > 0 ? sure : numbered) : [given.patientColumn];
  if (patients.length > 1)
    return refuse(`could have the patient's number in ${listed(patients)}. Choose with --patient-column`);
  if (patients.length === 0 && unsure.length > 0) {
    notes.push(
      `seems to have names in ${listed(unsure)}, so no rows are joined to patients. --patient-column joins them`,
    );
  }
  return { text, id: given.idColumn ?? IDS.flatMap(headed)[0], patient: patients[0], notes };
}

function textColumns(headed: number[], prose: number[], cells: Map<number, string[]>): number[] {
  if (headed.length === 0) return prose;
  // "Diagnose" may hold a code, and "Befund" a yes or no.
  const worded = headed.filter((column) => cells.get(column)?.some((cell) => hasWords(cell) && cell.length > 4));
  const candidates = worded.length > 0 ? worded : headed;
  if (candidates.some((column) => prose.includes(column))) return candidates;
  return [...candidates, ...prose].sort((a, b) => a - b);
}

function cellsByColumn(sample: Row[]): Map<number, string[]> {
  const columns = new Map<number, string[]>();
  for (const { cells } of sample.filter(({ problem }) => !problem)) {
    cells.forEach((cell, column) => {
      if (!cell?.trim() || isPlaceholder(cell)) return;
      if (!columns.has(column)) columns.set(column, []);
      columns.get(column)?.push(cell.trim());
    });
  }
  return new Map([...columns].sort(([a], [b]) => a - b));
}

function isProse(cells: string[]): boolean {
  const length = cells.reduce((sum, cell) => sum + cell.length, 0);
  return length > PROSE * cells.length || cells.some((cell) => hasWords(cell) && mayNameTumor(cell.slice(0, 2000)));
}

function hasWords(cell: string): boolean {
  return /\p{L}{3}/u.test(cell);
}

export function isPatientNumber(cell: string): boolean {
  return /\d/.test(cell) && !/\p{L}{2}[\s,]/u.test(cell);
}

/** What databases and spreadsheets write for no value. */
export function isPlaceholder(cell: string): boolean {
  return /^(?:[-–?.]+|null|\\N|#?n\/?[av]|nan|none|k\. ?a\.|unbekannt|unknown)$/i.test(cell.trim());
}

function isPosition(name: string): boolean {
  return /^[1-9]\d{0,3}$/.test(name);
}

function listed(columns: number[]): string {
  return `column ${columns.map((column) => column + 1).join(" or ")}`;
}
