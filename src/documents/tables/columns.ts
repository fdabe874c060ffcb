import type { Row } from "../../files/tables/protocol.js";
import { type HeaderScore, toName } from "../../files/tables/sheets.js";
import type { Problem } from "../../wording/failures.js";
import {
  areCertainties,
  areCodes,
  areDates,
  areMostly,
  cellsByColumn,
  hasWords,
  isPatientNumber,
  isProse,
} from "./cell-kinds.js";
import { type ColumnOptions, namedFor, ROLES, type Role } from "./column-options.js";
import {
  BIRTH,
  CERTAINTY,
  FIRST_DIAGNOSIS,
  headerWord,
  headsText,
  IDS,
  NO_TEXT,
  PATIENT,
  PATIENT_OR_NAME,
  TEXT,
} from "./column-words.js";

export interface Columns extends Record<Exclude<Role, "text">, number | undefined> {
  /** The text by which a row is known. */
  text: number;
  furtherTexts: number[];
  /** Columns that nobody has chosen to leave out. A row that names a tumor in one of them is not read in part. */
  unchosen: number[];
  /** What was decided without the user. Each completes "FILE …". */
  notes: string[];
}

/** Completes "FILE …". It names columns by number, since a supposed header could hold patient data. */
export interface ColumnProblem {
  problem: Problem;
  mayHoldLetters: boolean;
  /** One of the possible choices, for a person to start from. */
  guess?: Columns;
}

type Given = Partial<Record<Role, number[]>>;

/** The first rows of a sheet. */
interface Sample {
  names: string[];
  /** Every column that has a header or a value. */
  all: number[];
  cells(column: number): string[];
  headed(words: RegExp): number[];
  prose: number[];
}

const LONGEST_HEADER = 80;

export function headerScore(options: ColumnOptions): HeaderScore {
  const named = ROLES.flatMap((role) => namedFor(role, options) ?? []).map((name) => toName(name));
  const isKnown = (name: string): boolean => {
    if (name.length > LONGEST_HEADER) return false;
    const word = headerWord(name);
    // "ED" and "Verdacht" could as well be a row's data.
    const others = /^(?:erst)?diagnose/.test(word) ? [...FIRST_DIAGNOSIS, CERTAINTY] : [];
    return [TEXT, ...IDS, PATIENT, PATIENT_OR_NAME, ...others].some((words) => words.test(word));
  };
  return (names) => {
    const given = named.filter((name) => !isPosition(name) && names.includes(name)).length;
    const known = new Set(names.filter(isKnown)).size;
    // A row of data may have "Befund" as its kind of document.
    const holdsData = names.some((name) => name.length > LONGEST_HEADER || /^[\d\s./:-]+$/.test(name));
    return holdsData && given === 0 && known < 2 ? 0 : known + 10 * given;
  };
}

/** `names` is empty without a header. `rows` are the first. */
export function chooseColumns(names: string[], rows: Row[], options: ColumnOptions): Columns | ColumnProblem {
  const sample = sampleOf(names, rows);
  const refuse = (problem: Problem): ColumnProblem => ({ problem, mayHoldLetters: sample.prose.length > 0 });
  const given = givenColumns(sample, options);
  if (typeof given === "string") return refuse(given);
  const [text, ...rivals] = given.text ?? textColumns(sample);
  if (text === undefined) return refuse("has no column that is clearly the text. Name it with --text-column");

  const taken = new Set([text, ...Object.values(given).flat()]);
  const take = (role: Role, candidates: (free: number[]) => number[]): number[] => {
    const chosen = given[role] ?? candidates(sample.all.filter((column) => !taken.has(column)));
    for (const column of chosen) taken.add(column);
    return chosen;
  };
  const [id] = take("id", () => IDS.flatMap(sample.headed).slice(0, 1));
  const patients = take("patient", () => patientColumns(sample));
  const dates = take("date", (free) => dateColumns(sample, free));
  const certainties = take("certainty", (free) => certaintyColumns(sample, free));
  const furtherTexts = take("text", (free) =>
    free.filter((column) => headsText(names[column] ?? "") && !areCodes(sample.cells(column))),
  ).filter((column) => column !== text);
  const unread = sample.all.filter((column) => !taken.has(column) && !sample.headed(NO_TEXT).includes(column));
  const columns: Columns = {
    ...{ text, furtherTexts, id, patient: patients[0], date: dates[0], certainty: certainties[0] },
    unchosen: given.text ? [] : unread,
    notes: [],
  };
  // A stray cell under no header, or in a column of numbers, is a fault of its row alone.
  const unreadTexts = unread.filter(
    (column) =>
      sample.prose.includes(column) &&
      (names.length === 0 || names[column]) &&
      areMostly(sample.cells(column), hasWords),
  );
  const unheaded = certainties.filter(
    (column) => !sample.headed(CERTAINTY).includes(column) && !areCodes(sample.cells(column)),
  );
  const open = given.text ? [] : [...new Set([...rivals.filter((column) => !taken.has(column)), ...unreadTexts])];
  const isOnlyGuessed = !given.text && rivals.length > 0 && !headsText(names[text] ?? "");

  const ask = (problem: Problem): ColumnProblem => ({ ...refuse(problem), guess: columns });
  if (open.length > 0 || isOnlyGuessed) {
    const all = listed([text, ...furtherTexts, ...open]);
    return {
      ...ask(`could have its text in ${all}. Choose with --text-column, once for each column to read`),
      mayHoldLetters: true,
    };
  }
  if (patients.length > 1)
    return ask(`could have the patient's number in ${listed(patients)}. Choose with --patient-column`);
  if (dates.length > 1)
    return ask(`could have the date of first diagnosis in ${listed(dates)}. Choose with --date-column`);
  if (certainties.length > 1 || (!given.certainty && unheaded.length > 0)) {
    return ask(
      `could have the certainty of the diagnosis in ${listed(certainties)}. Give --certainty-column its number, or none`,
    );
  }
  return { ...columns, notes: notesOn(sample, columns, given, unread, unreadTexts) };
}

function sampleOf(names: string[], rows: Row[]): Sample {
  const cells = cellsByColumn(rows);
  const named = [...names.keys()].filter((column) => names[column]);
  const words = names.map(headerWord);
  return {
    names,
    all: [...new Set([...named, ...cells.keys()])].sort((a, b) => a - b),
    cells: (column) => cells.get(column) ?? [],
    headed: (pattern) => named.filter((column) => pattern.test(words[column] ?? "")),
    prose: [...cells].filter(([, values]) => isProse(values)).map(([column]) => column),
  };
}

function givenColumns({ names, all }: Sample, options: ColumnOptions): Given | Problem {
  const given: Given = {};
  for (const role of ROLES) {
    const [named, flag] = [namedFor(role, options), `--${role}-column`];
    if (!named) continue;
    const columns = new Set<number>();
    for (const written of named) {
      const name = toName(written);
      const column = isPosition(name) ? Number(name) - 1 : names.indexOf(name);
      if (!all.includes(column)) return `has no column "${written}". Correct ${flag}`;
      if (names.lastIndexOf(name) > column) return `has two columns "${written}". Give ${flag} a number`;
      columns.add(column);
    }
    given[role] = [...columns];
  }
  return given;
}

/** The first is the text by which the rows are known, so a change here must not change it for a table that was read. */
function textColumns({ headed, prose, cells }: Sample): number[] {
  if (headed(TEXT).length === 0) return prose;
  // "Diagnose" may hold a code, and "Befund" a yes or no.
  const worded = headed(TEXT).filter((column) => cells(column).some((cell) => hasWords(cell) && cell.length > 4));
  const candidates = worded.length > 0 ? worded : headed(TEXT);
  return candidates.some((column) => prose.includes(column)) ? candidates : [...candidates, ...prose];
}

function patientColumns({ headed, cells }: Sample): number[] {
  const sure = headed(PATIENT);
  return sure.length > 0 ? sure : headed(PATIENT_OR_NAME).filter((column) => cells(column).every(isPatientNumber));
}

function dateColumns({ headed, cells, prose }: Sample, free: number[]): number[] {
  // "Erstdiagnose" may hold a diagnosis, or a yes or no.
  const mayHoldDates = (column: number): boolean =>
    free.includes(column) &&
    !prose.includes(column) &&
    (cells(column).length === 0 || cells(column).some((cell) => /\d\d/.test(cell)));
  return FIRST_DIAGNOSIS.map((words) => headed(words).filter(mayHoldDates)).find(({ length }) => length > 0) ?? [];
}

function certaintyColumns({ headed, cells, prose }: Sample, free: number[]): number[] {
  const possible = free.filter((column) => !prose.includes(column));
  const named = possible.filter((column) => headed(CERTAINTY).includes(column));
  return named.length > 0 ? named : possible.filter((column) => areCertainties(cells(column)));
}

function notesOn(sample: Sample, columns: Columns, given: Given, unread: number[], unreadTexts: number[]): string[] {
  const { names, headed, cells } = sample;
  const { text, furtherTexts, patient, date, certainty } = columns;
  const notes: string[] = [];
  const note = (about: (number | undefined)[], words: (columns: string) => string): void => {
    const some = about.filter((column) => column !== undefined);
    if (some.length > 0) notes.push(words(listed(some, "and")));
  };
  if (names.length === 0) note([text], (it) => `has no known header, so every row is read, with ${it} as its text`);
  else if (!given.text && (furtherTexts.length > 0 || !headed(TEXT).includes(text))) {
    note([text, ...furtherTexts], (it) => `is read with ${it} as its text. --text-column names another`);
  }
  if (!given.patient && patient === undefined) {
    note(
      headed(PATIENT_OR_NAME),
      (it) => `seems to have names in ${it}, so no rows are joined to patients. --patient-column joins them`,
    );
  }
  if (!given.date)
    note([date], (it) => `is read with ${it} as the date of first diagnosis. --date-column none leaves it out`);
  if (!given.certainty) {
    note(
      [certainty],
      (it) => `is read with ${it} as the certainty of the diagnosis. --certainty-column none leaves it out`,
    );
  }
  const texts = unread.filter(
    (column) => unreadTexts.includes(column) || areCodes(cells(column)) || headsText(names[column] ?? ""),
  );
  note(texts, (it) => `is read without the text or codes in ${it}. Give --text-column once for each column to read`);
  const others = unread.filter(
    (column) => !texts.includes(column) && !headed(BIRTH).includes(column) && cells(column).length > 0,
  );
  const dated = given.date || date !== undefined ? [] : others.filter((column) => areDates(cells(column)));
  note(
    dated,
    (it) => `is read without the dates in ${it}. If one is that of first diagnosis, name it with --date-column`,
  );
  note(
    others.filter((column) => !dated.includes(column)),
    (it) => `is read without ${it}`,
  );
  return notes;
}

function isPosition(name: string): boolean {
  return /^[1-9]\d{0,3}$/.test(name);
}

function listed(columns: number[], joint = "or"): string {
  const numbers = columns.toSorted((a, b) => a - b).map((column) => column + 1);
  const last = numbers.pop();
  return `column ${numbers.length > 0 ? `${numbers.join(", ")} ${joint} ` : ""}${last}`;
}
