import type { Row } from "../../files/tables/protocol.js";
import { rowRefusal, type Sheet } from "../../files/tables/sheets.js";
import { mayNameTumor } from "../../text/headings.js";
import type { Problem } from "../../wording/failures.js";
import type { Document, HeadedCell } from "../document.js";
import { failedDocument, snippetDocument } from "../snippets.js";
import { isPlaceholder, namesTumor } from "./cell-kinds.js";
import type { Columns } from "./columns.js";

/** As a spreadsheet writes a number that it has rounded. */
export const ROUNDED = /^\d(?:[.,]\d+)?E\+\d+$/i;
const DATE_MARKERS = /\b(?:ED|Erstdiagnose)\b/gi;
const BROKEN_LINE = "has too few cells; a line break may have split a text. Put quotes around such text";
const GOES_ON = "may go on in the next line. Put quotes around text with line breaks";
const ROW_IN_HEADER = "is the header, but holds a row of data too. Put that row on a line of its own";
const STRAY_TEXT = "has text in a column of numbers or without a header. Move its cells to their columns";
const UNREAD_TEXT = "names a tumor in a column that is not read. Give --text-column once for each column to read";

/** Each call of the result gives a document for each row; a damaged row fails alone. `sample` is the first rows. */
export function sheetDocuments(path: string, sheet: Sheet, columns: Columns, sample: Row[]): () => Generator<Document> {
  return documentsOf.bind(null, path, sheet, columns, shiftTest(sheet, columns, sample));
}

function* documentsOf(
  path: string,
  sheet: Sheet,
  columns: Columns,
  hasShifted: (row: Row) => boolean,
): Generator<Document> {
  const document = (row: Row, problem = row.problem): Document =>
    rowDocument(path, sheet, columns, { ...row, problem });
  const isData = ({ cells }: Row): boolean =>
    cells.filter(Boolean).length >= Math.max(2, sheet.names.filter(Boolean).length) &&
    mayNameTumor(cells[columns.text] ?? "");
  for (const row of sheet.titles.filter(isData)) yield document(row, "stands above the header. Move or remove it");
  if (holdsRow(sheet.names)) yield document({ row: sheet.headerRow, cells: [] }, ROW_IN_HEADER);
  // A row is held back until the next shows whether it is complete.
  let previous: Row | undefined;
  for (const row of sheet.rows) {
    const isRest = sheet.isSeparated && isRestOfLine(row, sheet, columns);
    if (previous) {
      const goesOn = isRest && previous.row === row.row - 1 && previous.cells.length === columns.text + 1;
      yield document(previous, previous.problem ?? (goesOn ? GOES_ON : undefined));
    }
    previous = isRest || hasShifted(row) ? undefined : row;
    // Such a row's cells are dropped, since patient text may stand where the ids should.
    if (!previous) yield document({ ...row, cells: [] }, isRest ? BROKEN_LINE : (row.problem ?? STRAY_TEXT));
  }
  if (previous) yield document(previous);
}

/** Cells have shifted if an id names a tumor, or if a numeric or unnamed column does and the text does not. */
function shiftTest(
  { names }: Sheet,
  { id, patient, text, furtherTexts }: Columns,
  sample: Row[],
): (row: Row) => boolean {
  const ids = columnsHolding(/^\S*\d$/, sample, [id ?? [], patient ?? []].flat()).filter((column) => column !== text);
  const numbers = new Set(columnsHolding(/^\d+$/, sample, [...names.keys()]));
  const isStray = (cell: string | undefined, column: number): boolean =>
    column !== text &&
    !furtherTexts.includes(column) &&
    names.length > 0 &&
    (numbers.has(column) || !names[column]) &&
    isTumorText(cell);
  return ({ cells }) =>
    ids.some((column) => isTumorText(cells[column])) ||
    (cells.some(isStray) && !mayNameTumor(cells[text]?.replace(DATE_MARKERS, "") ?? ""));
}

function columnsHolding(pattern: RegExp, sample: Row[], columns: number[]): number[] {
  return columns.filter((column) => sample.some(({ cells }) => pattern.test(cells[column]?.slice(0, 80) ?? "")));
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

function rowDocument(path: string, sheet: Sheet, columns: Columns, { row, cells, problem, merged }: Row): Document {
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
    ...(columns.id !== undefined && merged?.includes(columns.id) && { formerId: place }),
  };
  const refuse = (cause: Problem): Document => failedDocument(source, rowRefusal(path, sheet, row, cause));

  if (problem) return refuse(problem);
  if (isRounded)
    return refuse("has an id or patient number that a spreadsheet has rounded. Export that column as text");
  if (columns.unchosen.some((column) => namesTumor(cells[column] ?? ""))) return refuse(UNREAD_TEXT);
  const headed = (column: number): HeadedCell => ({
    heading: sheet.headings[column] || `Spalte ${column + 1}`,
    text: value(column).trim(),
  });
  const [date, certainty] = [columns.date, columns.certainty].map((at) => (at === undefined ? at : headed(at)));
  const [texts, text] = [columns.furtherTexts.map(headed), value(columns.text)];
  const further = texts.find((cell) => cell.text !== "");
  if (text.trim() !== "") {
    return snippetDocument(source, text, { heading: further && headed(columns.text).heading, texts, date, certainty });
  }
  if (!further) return refuse("has no text. Fill it in or remove the row");
  // A row is known by its text, so a further one takes the place of an empty one.
  const others = texts.map((cell) => (cell === further ? { ...cell, text: "" } : cell));
  return snippetDocument(source, further.text, { heading: further.heading, texts: others, date, certainty });
}
