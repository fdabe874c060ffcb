import type { Document } from "../document.js";
import { mayNameTumor } from "../headings.js";
import { type Limits, limitsOf } from "../limits.js";
import { readBytes, refusal } from "../read-file.js";
import { failedDocument, snippetDocument } from "../snippets.js";
import { type ColumnOptions, type Columns, chooseColumns, headerScore, isPlaceholder } from "./columns.js";
import type { Row } from "./protocol.js";
import { readSheets, rowRefusal, type Sheet } from "./sheets.js";

export interface TableOptions extends ColumnOptions {
  limits: Limits;
  onNote?(note: string): void;
}

/** The columns are judged by so many rows. */
const SAMPLE = 1000;
const OWN_EXPORT = ["icd-10 endständig", "quelle"];
/** As a spreadsheet writes a number that it has rounded. */
export const ROUNDED = /^\d(?:[.,]\d+)?E\+\d+$/i;
const BROKEN_LINE = "has too few cells; a line break may have split a text. Put quotes around such text";

function isOwnHeader(names: string[]): boolean {
  return OWN_EXPORT.every((name) => names.includes(name));
}

/** Whether tumordoku wrote this table, or it is empty, so that no letter is lost when it is replaced. */
export async function holdsNoLetters(path: string): Promise<boolean> {
  const sheets = await readSheets(path, await readBytes(path), (names) => Number(isOwnHeader(names)), limitsOf());
  return sheets.length === 0 || sheets.some(({ names }) => isOwnHeader(names));
}

/** One document a row. Rejects with a `TumordokuError` when the file as a whole cannot be read. */
export async function tableDocuments(path: string, bytes: Uint8Array, options: TableOptions): Promise<Document[]> {
  const sheets = await readSheets(path, bytes, headerScore(options), options.limits);
  if (sheets.length === 0) throw refusal(path, "is empty. Export it again");
  if (sheets.some(({ names }) => isOwnHeader(names))) {
    options.onNote?.(`Skipped ${path}: it holds results of tumordoku, not letters.`);
    return [];
  }
  const notes: string[] = [];
  const documents = sheets.flatMap((sheet): Document[] => {
    const name = sheet.number === null ? path : `Sheet ${sheet.number} of ${path}`;
    const rows = sheet.rows[Symbol.iterator]();
    const sample: Row[] = [];
    for (let next = rows.next(); !next.done && sample.push(next.value) < SAMPLE; ) next = rows.next();
    const columns =
      sample.length > 0
        ? chooseColumns(sheet.names, sample, options)
        : { problem: "has a header but no rows. Export it again", mayHoldLetters: false };
    if (!("problem" in columns)) {
      notes.push(...columns.notes.map((note) => `${name} ${note}.`));
      return sheetDocuments(path, sheet, columns, [sample, { [Symbol.iterator]: () => rows }]);
    }
    const error = refusal(name, columns.problem);
    if (sheet.number === null) throw error;
    if (columns.mayHoldLetters)
      return [failedDocument({ id: `sheet ${sheet.number}`, path, row: null, patient: null }, error)];
    notes.push(`Skipped sheet ${sheet.number} of ${path}: it ${columns.problem.split(". ")[0]}.`);
    return [];
  });
  for (const note of notes) options.onNote?.(note);
  if (documents.length > 0) return documents;
  throw refusal(path, "has no sheet with rows of text. Export it again, or name the column with --text-column");
}

function sheetDocuments(path: string, sheet: Sheet, columns: Columns, parts: Iterable<Row>[]): Document[] {
  const document = (row: Row, problem = row.problem): Document =>
    rowDocument(path, sheet, columns, { ...row, problem });
  const isData = ({ cells }: Row): boolean =>
    cells.filter(Boolean).length >= Math.max(2, sheet.names.filter(Boolean).length) &&
    mayNameTumor(cells[columns.text] ?? "");
  const documents = sheet.titles
    .filter(isData)
    .map((row) => document(row, "stands above the header. Move or remove it"));
  let previous: Row | undefined;
  for (const rows of parts) {
    for (const row of rows) {
      const isRest = sheet.isSeparated && isRestOfLine(row, sheet, columns);
      // The row before it has lost the end of its text.
      if (
        isRest &&
        previous &&
        previous.row === row.row - 1 &&
        previous.cells.length === columns.text + 1 &&
        !previous.problem
      ) {
        documents[documents.length - 1] = document(
          previous,
          "may go on in the next line. Put quotes around text with line breaks",
        );
      }
      // Its cells are patient text, and no ids.
      documents.push(isRest ? document({ ...row, cells: [] }, BROKEN_LINE) : document(row));
      previous = isRest ? undefined : row;
    }
  }
  return documents;
}

/** Some programs leave out the empty cells at a row's end, but such a row begins with an id, not with words. */
function isRestOfLine({ cells, problem }: Row, { names }: Sheet, { text }: Columns): boolean {
  return !problem && cells.length < names.length && text > 0 && /\S\s+\S|^\D+$/.test(cells[0]?.slice(0, 200) ?? "");
}

function rowDocument(path: string, sheet: Sheet, columns: Columns, { row, cells, problem }: Row): Document {
  const value = (column: number | undefined): string => {
    // Behind the text of a damaged row, any cell may be a piece of that text.
    const cell = column === undefined || (problem && column > columns.text) ? "" : (cells[column] ?? "");
    return isPlaceholder(cell) ? "" : cell;
  };
  // pandas writes 4711.0 in a column that has empty cells.
  const number = (column: number | undefined): string =>
    value(column)
      .trim()
      .replace(/^(\d+)\.0$/, "$1");
  const [id, patient] = [number(columns.id), number(columns.patient)];
  const isRounded = ROUNDED.test(id) || ROUNDED.test(patient);
  const place = sheet.number === null ? String(row) : `sheet ${sheet.number} row ${row}`;
  // Patient 0 is how some systems write that there is none.
  const source = {
    id: (!ROUNDED.test(id) && id) || place,
    path,
    row,
    patient: isRounded || /^0*$/.test(patient) ? null : patient,
  };
  const refuse = (cause: string): Document => failedDocument(source, rowRefusal(path, sheet, row, cause));

  if (problem) return refuse(problem);
  if (isRounded)
    return refuse("has an id or patient number that a spreadsheet has rounded. Export that column as text");
  const text = value(columns.text);
  return text.trim() === "" ? refuse("has no text. Fill it in or remove the row") : snippetDocument(source, text);
}
