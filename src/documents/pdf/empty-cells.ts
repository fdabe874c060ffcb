import { leastIndex } from "d3-array";
import { BARE_DATE } from "../table-line.js";

/** A cell's text, and where it begins and ends, in points. */
export interface Cell {
  text: string;
  left: number;
  right: number;
}

/**
 * For each cell, how many columns before it are empty, judged by the cells of the table's heading. All are 0 where
 * the row does not line up with it.
 */
export function emptyBefore(cells: Cell[], heading: Cell[], size: number): number[] {
  const none = cells.map(() => 0);
  // The heading over the first column may itself be empty.
  const [first, second] = cells;
  if (first && second && heading[0] && first.right < heading[0].left - size) {
    return emptyBefore(cells, [first, ...heading], size);
  }
  if ((!second && !BARE_DATE.test(first?.text ?? "")) || cells.length >= heading.length) return none;
  // A column is set flush left, flush right or centred.
  const offset = (a: Cell, b: Cell): number =>
    Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right), Math.abs(a.left + a.right - b.left - b.right) / 2);
  const columns = cells.map((cell) => leastIndex(heading, (head) => offset(cell, head)) ?? 0);
  const isUnder = (cell: Cell, at: number): boolean => {
    const head = heading[columns[at] ?? 0] as Cell;
    return offset(cell, head) < size || (cell.left < head.right && cell.right > head.left);
  };
  const skipped = columns.map((column, at) => column - (columns[at - 1] ?? -1) - 1);
  return cells.every(isUnder) && skipped.every((count) => count >= 0) ? skipped : none;
}
