import type { CellObject } from "write-excel-file/node";
import { TumordokuError } from "../errors.js";
import { type Cell, HEADER, type Tabulated, toRows } from "./columns.js";

// Excel's limits.
const LONGEST_CELL = 32_767;
const MOST_ROWS = 1_048_576;
const WIDEST_COLUMN = 50;

/** Every text is a cell of the type and format "text", which Excel neither runs nor rewrites. */
export async function toXlsx(results: Iterable<Tabulated>): Promise<Uint8Array> {
  const { default: writeExcelFile } = await import("write-excel-file/node");
  const rows: (CellObject | null)[][] = [
    HEADER.map((value) => ({ value, fontWeight: "bold", backgroundColor: "#e4e9f0" })),
  ];
  const lengths = HEADER.map(({ length }) => length);
  for (const result of results) {
    for (const row of toRows(result)) {
      for (const [column, cell] of row.entries()) {
        lengths[column] = Math.max(lengths[column] ?? 0, String(cell ?? "").length);
      }
      if (rows.push(row.map(toCell)) > MOST_ROWS) {
        throw new TumordokuError("There are more rows than Excel can hold. Export a shorter period, or as CSV.");
      }
    }
  }
  const columns = lengths.map((length) => ({ width: Math.min(length + 3, WIDEST_COLUMN) }));
  return writeExcelFile(
    rows,
    { sheet: "Tumoren", columns, stickyRowsCount: 1, stickyColumnsCount: 1 },
    { fontFamily: "Arial", fontSize: 10 },
  ).toBuffer();
}

function toCell(cell: Cell): CellObject | null {
  if (typeof cell === "number") return { type: Number, value: cell, align: "left" };
  if (!cell) return null;
  const text = (cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL - 1)}…` : cell)
    // XML forbids these, and dropping them would join two words.
    .replace(/(?![\t\n])\p{Cc}/gu, " ")
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, "?")
    // Excel reads `_x0041_` as "A".
    .replace(/_(?=x[\dA-F]{4}_)/gi, "_x005F_");
  return { type: String, value: text, format: "@" };
}
