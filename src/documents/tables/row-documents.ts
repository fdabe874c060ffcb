import type { Row } from "../../files/tables/protocol.js";
import { rowRefusal, type Sheet } from "../../files/tables/sheets.js";
import { mayNameTumor } from "../../text/headings.js";
import type { Problem } from "../../wording/failures.js";
import type { Document } from "../document.js";
import { failedDocument, snippetDocument } from "../snippets.js";
import { type Columns, isPlaceholder } from "./columns.js";

/** As a spreadsheet writes a number that it has rounded. */
export const ROUNDED = /^\d(?:[.,]\d+)?E\+\d+$/i;
const DATE_MARKERS = /\b(?:ED|Erstdiagnose)\b/gi;
const BROKEN_LINE = "has too few cells; a line break may have split a text. Put quotes around such text";
const ROW_IN_HEADER = "is the header, but holds a row of data too. Put that row on a line of its own";
const STRAY_TEXT = "has text in a column of numbers or without a header. Move its cells to their columns";

/** A document for each row; a damaged row fails alone. `sample` is the first rows. */
export function sheetDocuments(
  path: string,
  sheet: Sheet,
  columns: Columns,
  sample: Row[],
  rest: Iterable<Row>,
): Document[] {
  const document = (row: Row, problem = row.problem): Document =>
    rowDocument(path, sheet, columns, { ...row, problem });
  const isData = ({ cells }: Row): boolean =>
    cells.filter(Boolean).length >= Math.max(2, sheet.names.filter(Boolean).length) &&
    mayNameTumor(cells[columns.text] ?? "");
  const documents = sheet.titles
    .filter(isData)
    .map((row) => document(row, "stands above the header. Move or remove it"));
  if (holdsRow(sheet.names)) documents.push(document({ row: sheet.headerRow, cells: [] }, ROW_IN_HEADER));
  const hasShifted = shiftTest(sheet, columns, sample);
  let previous: Row | undefined;
  for (const rows of [sample, rest]) {
    for (const row of rows) {
      const isRest = sheet.isSeparated && isRestOfLine(row, sheet, columns);
      // This line continues the previous row, whose text is therefore incomplete.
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
      // Such a row's cells are dropped, since patient text may stand where the ids should.
      const isShifted = hasShifted(row);
      if (isRest || isShifted)
        documents.push(document({ ...row, cells: [] }, isRest ? BROKEN_LINE : (row.problem ?? STRAY_TEXT)));
      else documents.push(document(row));
      previous = isRest || isShifted ? undefined : row;
    }
  }
  return documents;
}

/** Cells have shifted if an id names a tumor, or if a numeric or unnamed column does and the text does not. */
function shiftTest({ names }: Sheet, { id, patient, text }: Columns, sample: Row[]): (row: Row) => boolean {
  const holds = (column: number, pattern: RegExp): boolean =>
    sample.some(({ cells }) => pattern.test(cells[column]?.slice(0, 80) ?? ""));
  const ids = [id ?? [], patient ?? []].flat().filter((column) => column !== text && holds(column, /^\S*\d$/));
  const numbers = new Set([...names.keys()].filter((column) => holds(column, /^\d+$/)));
  const isStray = (cell: string | undefined, column: number): boolean =>
    column !== text && names.length > 0 && (numbers.has(column) || !names[column]) && isTumorText(cell);
  return ({ cells }) =>
    ids.some((column) => isTumorText(cells[column])) ||
    (cells.some(isStray) && !mayNameTumor(cells[text]?.replace(DATE_MARKERS, "") ?? ""));
}

/** Whether a data row has run into the header: a tumor's name alone is fine, but not beside an id or a year. */
function holdsRow(names: string[]): boolean {
  return names.some(isTumorText) && names.some((name) => /\d{4}/.test(name));
}

function isTumorText(cell = ""): boolean {
  return /\p{L}\s\p{L}/u.test(cell) && mayNameTumor(cell);
}

/** Whether a short line continues the previous row. A real row may be short too, but begins with an id. */
function isRestOfLine({ cells, problem }: Row, { names }: Sheet, { text }: Columns): boolean {
  return !problem && cells.length < names.length && text > 0 && /\S\s+\S|^\D+$/.test(cells[0]?.slice(0, 200) ?? "");
}

function rowDocument(path: string, sheet: Sheet, columns: Columns, { row, cells, problem }: Row): Document {
  const value = (column: number | undefined): string => {
    // In a damaged row, any cell to the right of the text may be a piece of that text.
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
  const refuse = (cause: Problem): Document => failedDocument(source, rowRefusal(path, sheet, row, cause));

  if (problem) return refuse(problem);
  if (isRounded)
    return refuse("has an id or patient number that a spreadsheet has rounded. Export that column as text");
  const text = value(columns.text);
  return text.trim() === "" ? refuse("has no text. Fill it in or remove the row") : snippetDocument(source, text);
}
