// What a column holds, going by its cells.
import type { Row } from "../../files/tables/protocol.js";
import { mayNameTumor } from "../../text/headings.js";
import { CODE, certaintyIn } from "./certainty-cell.js";
import { readDate } from "./date-cell.js";

/** Cells longer than this on average hold prose, not names or addresses. */
const PROSE = 60;

/** The cells that have a value, by their column. */
export function cellsByColumn(sample: Row[]): Map<number, string[]> {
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

export function isProse(cells: string[]): boolean {
  const length = cells.reduce((sum, cell) => sum + cell.length, 0);
  return length > PROSE * cells.length || cells.some(namesTumor);
}

export function hasWords(cell: string): boolean {
  return /\p{L}{3}/u.test(cell);
}

export function isPatientNumber(cell: string): boolean {
  return /\d/.test(cell) && !/\p{L}{2}[\s,]/u.test(cell);
}

/** What databases and spreadsheets write for no value. */
export function isPlaceholder(cell: string): boolean {
  return /^(?:[-–?.]+|null|\\N|#?n\/?[av]|nan|none|k\. ?a\.|unbekannt|unknown)$/i.test(cell.trim());
}

export function namesTumor(cell: string): boolean {
  return hasWords(cell) && mayNameTumor(cell.slice(0, 2000));
}

export function areMostly(cells: string[], isOfKind: (cell: string) => boolean): boolean {
  return cells.filter(isOfKind).length > cells.length / 2;
}

export function areCodes(cells: string[]): boolean {
  return areMostly(cells, (cell) => CODE.test(cell));
}

/** A bare year could as well be a number. */
export function areDates(cells: string[]): boolean {
  return areMostly(cells.slice(0, 20), (cell) => cell.length > 4 && cell.length < 40 && readDate(cell) !== undefined);
}

/** Whether a diagnosis is called suspected or excluded. A column with nothing but `A` could as well name a ward. */
export function areCertainties(cells: string[]): boolean {
  const values = [...new Set(cells)].filter((cell) => cell.length < 40);
  const doubts = values.filter((cell) => (certaintyIn(cell) ?? "confirmed") !== "confirmed");
  const areAllKnown = values.length > 1 && values.every((cell) => certaintyIn(cell));
  return doubts.some((cell) => cell.length > 1 || areAllKnown);
}
