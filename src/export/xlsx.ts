import type { CellObject } from "write-excel-file/node";
import { TumordokuError } from "../errors.js";
import { EVENT_KINDS, kindOf } from "../fields/events/event.js";
import { byKey } from "../fields/values.js";
import { type Cell, headerWith, type Tabulated, toRows } from "./columns.js";
import { COMORBIDITY_COLUMNS } from "./comorbidities.js";
import { eventColumns } from "./event-columns.js";
import type { Tabled } from "./own-fields.js";

// Excel's limits.
const LONGEST_CELL = 32_767;
const MOST_ROWS = 1_048_576;
const WIDEST_COLUMN = 50;

/** A sheet of tumors, one for each kind of event that occurs, and one of the comorbidities. */
export async function toXlsx(results: Iterable<Tabulated>, own: Tabled[]): Promise<Uint8Array> {
  const { default: writeExcelFile } = await import("write-excel-file/node");
  const [tumors, others]: [Cell[][], Cell[][]] = [[], []];
  const kinds = byKey(EVENT_KINDS, (kind) => ({ columns: eventColumns(kind), rows: [] as Cell[][] }));
  for (const result of results) {
    tumors.push(...toRows(result, own));
    for (const one of result.comorbidities ?? []) {
      others.push(Object.values(COMORBIDITY_COLUMNS).map((cell) => cell(one, result)));
    }
    for (const event of result.events ?? []) {
      const { columns, rows } = kinds[event.kind];
      rows.push(columns.map(([, cell]) => cell(event, result)));
    }
  }
  const events = EVENT_KINDS.filter((kind) => kinds[kind].rows.length > 0).map((kind) =>
    toSheet(
      kindOf(kind).label,
      kinds[kind].columns.map(([heading]) => heading),
      kinds[kind].rows,
    ),
  );
  const comorbidities =
    others.length > 0 ? [toSheet("Begleiterkrankungen", Object.keys(COMORBIDITY_COLUMNS), others)] : [];
  return writeExcelFile([toSheet("Tumoren", headerWith(own), tumors), ...events, ...comorbidities], {
    fontFamily: "Arial",
    fontSize: 10,
  }).toBuffer();
}

function toSheet(sheet: string, header: string[], rows: Cell[][]) {
  if (rows.length >= MOST_ROWS)
    throw new TumordokuError("There are more rows than Excel can hold. Export a shorter period, or as CSV.");
  const widthOf = (heading: string, column: number): number =>
    rows.reduce((most, row) => Math.max(most, String(row[column] ?? "").length), heading.length) + 3;
  const headings = header.map((value): CellObject => ({ value, fontWeight: "bold", backgroundColor: "#e4e9f0" }));
  return {
    ...{ sheet, data: [headings, ...rows.map((row) => row.map(toCell))], stickyRowsCount: 1, stickyColumnsCount: 1 },
    columns: header.map((heading, column) => ({ width: Math.min(widthOf(heading, column), WIDEST_COLUMN) })),
  };
}

/** Every text is a cell of the type and format "text", which Excel neither runs nor rewrites. */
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
