import type { Problem } from "../../wording/failures.js";
import type { OfficeProblem } from "../office/envelope.js";
import type { Packed } from "./packed.js";

/** A row that is not empty. */
export interface Row {
  /** As a spreadsheet numbers it, from 1. */
  row: number;
  /** An empty cell may be a hole, so that a far-away cell costs nothing. */
  cells: (string | undefined)[];
  /** Completes "Row 3 of FILE …" with the cause and the remedy. */
  problem?: Problem;
  /** The columns whose cell begins in a row above. */
  merged?: number[];
}

/** A cell that is merged over the rows from `top` to `bottom`. `column` is its leftmost, from 0. */
export interface Merge {
  column: number;
  top: number;
  bottom: number;
}

export interface PackedSheet {
  /** Of `Row`s. */
  rows: Packed;
  merges: Merge[];
}

export interface TableRequest {
  format: "xlsx" | "parquet";
  bytes: Uint8Array;
}

/** A workbook gives its sheets' rows; Parquet gives records, which may be nested. */
export type TableReply = { sheets: PackedSheet[] } | { records: unknown[] } | { problem: OfficeProblem };
