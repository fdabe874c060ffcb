import { TumordokuError } from "../../errors.js";
import { FIELDS } from "../../fields/declarations.js";
import { RETRY, type UserFile } from "../../files/read-file.js";
import { readSheets, rowRefusal } from "../../files/tables/sheets.js";
import { fold } from "../../text/spelling.js";
import { plainTypography } from "./characters.js";

export interface Column {
  /** Other headers for it. Case, spaces, punctuation and the spelling of umlauts do not count. */
  aliases?: string[];
  required?: true;
  /** The value as oBDS writes it, or undefined if it is not allowed. */
  read(cell: string): string | undefined;
  /** What is allowed, in German. */
  allowed: string;
  /** For the template, where the name does not say it all. */
  meaning?: string;
}

export interface UserRow<Name extends string> {
  row: number;
  values: Partial<Record<Name, string>>;
  /** In German. They name the column, and never quote a cell. */
  problems: string[];
}

export class UserFileError extends TumordokuError {
  override name = "UserFileError";
  readonly german: string;

  constructor({ name }: UserFile, english: string, german: string) {
    super(`${name} ${english}, ${RETRY}`);
    this.german = `${name}: ${german}`;
  }
}

const keyOf = (text: string): string =>
  fold(text)
    .replace(/([aou])e/g, "$1")
    .replace(/[^a-z\d]/g, "");

export function matching(pattern: RegExp, allowed = "höchstens 255 Zeichen der lateinischen Schrift"): Column {
  return { read: (cell) => (pattern.test(cell) ? cell : undefined), allowed };
}

/** A number or code, which people write in groups and in either case, and spreadsheets with decimals. */
export function compact(pattern: RegExp, allowed: string): Column {
  const ungrouped = (cell: string): string => cell.replace(/ |[.,](?=\d{3}(?!\d))|(?<=\d)[.,]00?$/g, "");
  return { read: (cell) => pattern.exec(ungrouped(cell).toUpperCase())?.[0], allowed };
}

/** Takes a code or its words. */
export function oneOf(labels: Record<string, string | string[]>): Column {
  const spellings = Object.entries(labels).flatMap(([code, words]) =>
    [code, words].flat().map((word) => [keyOf(word), code] as const),
  );
  const codes = new Map(spellings);
  const allowed = Object.entries(labels)
    .map(([code, words]) => `${code} = ${[words].flat()[0]}`)
    .join(", ");
  return { read: (cell) => codes.get(keyOf(cell)), allowed };
}

const FOR_ALL = "Nur ausfüllen, wenn es für alle Meldungen dieser Zeile gilt; sonst tragen Sie es beim Tumor ein.";

/** Both files may state these for all their reports. */
export const STATEMENTS = {
  Meldebegründung: {
    ...oneOf(FIELDS.reportReason.choices),
    meaning: `Ob der Patient über die Meldung informiert ist. ${FOR_ALL}`,
  },
  "Eigene Leistung": {
    ...oneOf(FIELDS.ownService.choices),
    meaning: `Ob Ihr Haus die Diagnose gestellt hat. Ein J gilt nicht für Ereignisse und nicht für Tumoren aus der Vorgeschichte. ${FOR_ALL}`,
  },
};

/** The rows of a CSV or XLSX file. A value that is not allowed is a problem of its row alone. */
export async function readUserTable<Name extends string>(
  file: UserFile,
  columns: Record<Name, Column>,
): Promise<UserRow<Name>[]> {
  const all = Object.keys(columns) as Name[];
  const byKey = new Map(
    all.flatMap((name) => [name, ...(columns[name].aliases ?? [])].map((one) => [keyOf(one), name])),
  );
  const known = (header: string[]): (Name | undefined)[] => header.map((cell) => byKey.get(keyOf(cell)));
  const missingIn = (header: string[]): Name[] =>
    all.filter((name) => columns[name].required && !known(header).includes(name));
  const sheets = await readSheets(file.name, file.bytes, (header) => new Set(known(header).filter(Boolean)).size);
  const usable = sheets.filter(({ names }) => missingIn(names).length === 0);
  if (usable.length === 0) {
    const missing = missingIn(sheets.find(({ names }) => names.length > 0)?.names ?? []).join(", ");
    throw new UserFileError(
      file,
      `has no column ${missing}. Add it to the header`,
      `In der Kopfzeile fehlt: ${missing}.`,
    );
  }
  return usable.flatMap((sheet) => {
    const names = known(sheet.names);
    const twice = names.find((name, index) => name && names.indexOf(name) !== index);
    if (twice) {
      throw new UserFileError(file, `has two columns for ${twice}. Remove one`, `Zwei Spalten stehen für „${twice}“.`);
    }
    return Array.from(sheet.rows, ({ row, cells, problem }) => {
      if (problem) throw rowRefusal(file.name, sheet, row, problem);
      return readUserRow(columns, row, (name) => cells[names.indexOf(name)]);
    });
  });
}

export function readUserRow<Name extends string>(
  columns: Record<Name, Column>,
  row: number,
  cellOf: (name: Name) => string | undefined,
): UserRow<Name> {
  const read: UserRow<Name> = { row, values: {}, problems: [] };
  for (const name of Object.keys(columns) as Name[]) {
    const cell = cellText(cellOf(name));
    const value = cell === "" ? undefined : columns[name].read(cell);
    if (value !== undefined) read.values[name] = value;
    else if (cell !== "") read.problems.push(`${name} ist ungültig (erlaubt: ${columns[name].allowed})`);
    else if (columns[name].required) read.problems.push(`${name} fehlt`);
  }
  return read;
}

/** Without what keeps a number a text in Excel, and what a database writes for nothing. */
function cellText(cell = ""): string {
  return plainTypography(cell)
    .replace(/^="(.*)"$|^'(?=\d)/, "$1")
    .replace(/^(?:-|NULL|#N\/A|#NV|n\/a|N\/A|k\. ?A\.)$/, "");
}
