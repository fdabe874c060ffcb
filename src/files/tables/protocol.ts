import type { Problem } from "../../wording/failures.js";
import type { OfficeProblem } from "../office/envelope.js";

/** A row that is not empty. */
export interface Row {
  /** As a spreadsheet numbers it, from 1. */
  row: number;
  /** An empty cell may be a hole, so that a far-away cell costs nothing. */
  cells: (string | undefined)[];
  /** Completes "Row 3 of FILE …" with the cause and the remedy. */
  problem?: Problem;
}

export interface TableRequest {
  format: "xlsx" | "parquet";
  bytes: Uint8Array;
}

/** A workbook gives its sheets' rows; Parquet gives records, which may be nested. */
export type TableReply = { sheets: Row[][] } | { records: unknown[] } | { problem: OfficeProblem };
