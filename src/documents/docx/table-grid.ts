import { childOf, type Element, propertyOf } from "../../files/office/xml.js";
import { aligned, type PlacedCell } from "../table-line.js";
import type { Line } from "./compose.js";

export interface TableRow {
  row: Element;
  cells: { cell: Element; lines: Line[] }[];
}

/** The most characters of a merged cell that are repeated. A longer one is a text beside the rows, not their value. */
const VALUE_LENGTH = 100;

/** Puts each cell under its column. A value in a cell that is merged over several rows stands in each of them. */
export function toGrid(rows: TableRow[]): Line[][][] {
  const above = new Map<number, Line[]>();
  const placed = rows.map(({ row, cells }) => {
    let next = Number(propertyOf(childOf(row, "trPr"), "gridBefore")) || 0;
    const isFilled = cells.some(({ cell, lines }) => !continuesAbove(cell) && hasText(lines));
    return cells.flatMap(({ cell, lines }): PlacedCell<Line[]>[] => {
      const column = next;
      next += Math.max(1, Number(propertyOf(childOf(cell, "tcPr"), "gridSpan")) || 1);
      if (!continuesAbove(cell)) above.set(column, isValue(lines) ? lines : []);
      const content = continuesAbove(cell) ? (above.get(column) ?? []) : lines;
      return isFilled && hasText(content) ? [{ column, content }] : [];
    });
  });
  return aligned(placed, []);
}

function continuesAbove(cell: Element): boolean {
  const merge = childOf(childOf(cell, "tcPr"), "vMerge");
  return merge !== undefined && merge.attributes.val !== "restart";
}

function isValue(lines: Line[]): boolean {
  const [first, second] = lines.filter(({ text }) => text !== "");
  return !second && (first?.text.length ?? 0) <= VALUE_LENGTH;
}

function hasText(lines: Line[]): boolean {
  return lines.some(({ text }) => text !== "");
}
