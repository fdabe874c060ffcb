// CSV libraries stop at a stray quotation mark or read on across rows. Here only the row that has it fails.
import type { Problem } from "../../wording/failures.js";
import type { Row } from "./protocol.js";

interface Scanned {
  cells: string[];
  /** Where the next row begins. */
  end: number;
  problem?: Problem;
}

/** As in Excel. */
const MOST_COLUMNS = 16_384;
const OPEN_QUOTE = "has a quotation mark that is never closed. Remove it, or export the table as XLSX";
const TOO_WIDE: Problem = `has more than ${MOST_COLUMNS} cells. Export the table again`;

/** `text` has LF line ends. With "\n" as the separator, there is one column. */
export function* csvRows(text: string, separator: string): Generator<Row> {
  for (let [at, row] = [0, 1]; at < text.length; row++) {
    const { end, ...scanned } = scanRow(text, at, separator);
    if (scanned.problem || scanned.cells.some((cell) => cell.trim() !== "")) yield { row, ...scanned };
    at = end;
  }
}

function scanRow(text: string, start: number, separator: string): Scanned {
  const cells: string[] = [];
  let broken: { column: number; at: number } | undefined;
  const fail = (at: number, problem: Problem): Scanned => ({ cells, end: cellEnd(text, at, "\n") + 1, problem });
  for (let at = start; ; ) {
    if (cells.length === MOST_COLUMNS) return fail(at, TOO_WIDE);
    let end = cellEnd(text, at, separator);
    let cell = text.slice(at, end);
    const opening = at + cell.length - cell.trimStart().length;
    if (opening < end && text[opening] === '"') {
      const closing = closingQuote(text, opening);
      const after = closing < 0 ? -1 : cellEnd(text, closing + 1, separator);
      if (closing >= 0 && text.slice(closing + 1, after).trim() === "") {
        [cell, end] = [text.slice(opening + 1, closing).replaceAll('""', '"'), after];
        if (cell.includes("\n")) broken ??= { column: cells.length, at };
      } else if (cell.split('"').length % 2 === 0) return fail(at, OPEN_QUOTE);
      // Otherwise it is text that begins with a quotation, from a program that quotes nothing.
    }
    cells.push(cell);
    if (text[end] === "\n" || end === text.length) {
      if (!broken || !holdsRows(cells, broken.column, separator)) return { cells, end: end + 1 };
      cells.length = broken.column;
      return { cells, end: cellEnd(text, broken.at, "\n") + 1, problem: OPEN_QUOTE };
    }
    at = end + 1;
  }
}

function cellEnd(text: string, from: number, separator: string): number {
  let end = from;
  while (end < text.length && text[end] !== separator && text[end] !== "\n") end += 1;
  return end;
}

function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

/**
 * Whether a quoted cell is really several rows between two stray quotation marks. Then each of its lines has a full
 * row's number of cells, and the first and the last have an id in the same column.
 */
function holdsRows(cells: string[], column: number, separator: string): boolean {
  if (cells.length < 2) return false;
  const plain = cells.map((cell, index) =>
    index === column ? cell : cell.replaceAll(separator, " ").replaceAll("\n", " "),
  );
  const lines = plain
    .join(separator)
    .split("\n")
    .filter((line) => line.trim() !== "");
  // "2,5 cm" begins no row.
  const rows = lines.map((line) => line.replace(/^(\d{1,3}),(\d{1,2} )/, "$1.$2").split(separator));
  if (rows.length < 2 || rows.some((row) => row.length < cells.length)) return false;
  const shape = (cell = ""): string =>
    /\d/.test(cell) && !/\s/.test(cell.trim()) ? cell.trim().replace(/\d+/g, "0") : "";
  return cells.some((_, index) => {
    const place = index < column ? index : index - cells.length;
    const first = shape(rows[0]?.at(place));
    return index !== column && first !== "" && first === shape(rows.at(-1)?.at(place));
  });
}
