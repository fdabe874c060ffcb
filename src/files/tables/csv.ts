// CSV libraries stop at a stray quotation mark or read on across rows. Here only the row that has it fails.
import type { Problem } from "../../wording/failures.js";
import type { Row } from "./protocol.js";

interface Scanned {
  cells: string[];
  /** Where the next row begins. */
  end: number;
  /** The farthest place that was looked at. Infinity where a quotation mark was not closed. */
  reach: number;
  problem?: Problem;
}

/** As in Excel. */
const MOST_COLUMNS = 16_384;
const OPEN_QUOTE = "has a quotation mark that is never closed. Remove it, or export the table as XLSX";
const TOO_WIDE: Problem = `has more than ${MOST_COLUMNS} cells. Export the table again`;
/** In characters. A closing quotation mark is not looked for farther than this. */
const LONGEST_QUOTE = 2 ** 25;

/** The text has LF line ends, and may be cut into pieces anywhere. With "\n" as the separator, there is one column. */
export function* csvRows(pieces: Iterable<string>, separator: string): Generator<Row> {
  const source = pieces[Symbol.iterator]();
  let [text, at, row, hasMore] = ["", 0, 1, true];
  while (hasMore || at < text.length) {
    const { end, reach, cells, problem } = scanRow(text, at, separator);
    const isCut = reach === Infinity ? end > text.length || text.length - at < LONGEST_QUOTE : reach >= text.length;
    if (hasMore && isCut) {
      // Doubling what is left keeps the time linear in a long row.
      [text, at] = [text.slice(at), 0];
      for (const wanted = 2 * text.length; hasMore && text.length <= wanted; ) {
        const next = source.next();
        if (next.done) hasMore = false;
        else text += next.value;
      }
      continue;
    }
    if (problem) yield { row, cells, problem };
    else if (cells.some((cell) => cell.trim() !== "")) yield { row, cells };
    [at, row] = [end, row + 1];
  }
}

function scanRow(text: string, start: number, separator: string): Scanned {
  const cells: string[] = [];
  let broken: { column: number; at: number } | undefined;
  let reach = start;
  const until = (end: number, problem?: Problem): Scanned => ({
    cells,
    end: end + 1,
    reach: Math.max(reach, end),
    problem,
  });
  const fail = (at: number, problem: Problem): Scanned => until(cellEnd(text, at, "\n"), problem);
  for (let at = start; ; ) {
    if (cells.length === MOST_COLUMNS) return fail(at, TOO_WIDE);
    let end = cellEnd(text, at, separator);
    let cell = text.slice(at, end);
    const opening = at + cell.length - cell.trimStart().length;
    if (opening < end && text[opening] === '"') {
      const closing = closingQuote(text, opening);
      const after = closing < 0 ? Infinity : cellEnd(text, closing + 1, separator);
      reach = Math.max(reach, after);
      if (closing >= 0 && text.slice(closing + 1, after).trim() === "") {
        [cell, end] = [text.slice(opening + 1, closing).replaceAll('""', '"'), after];
        if (cell.includes("\n")) broken ??= { column: cells.length, at };
      } else if (cell.split('"').length % 2 === 0) return fail(at, OPEN_QUOTE);
      // Otherwise it is text that begins with a quotation, from a program that quotes nothing.
    }
    cells.push(cell);
    if (text[end] === "\n" || end === text.length) {
      if (!broken || !holdsRows(cells, broken.column, separator)) return until(end);
      reach = Math.max(reach, end);
      cells.length = broken.column;
      return fail(broken.at, OPEN_QUOTE);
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
