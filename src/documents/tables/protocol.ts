export type Cell = string | number | boolean | Date | null;

export interface TableRequest {
  format: "xlsx" | "parquet";
  bytes: Uint8Array;
}

/** A workbook gives its sheets' cells; Parquet gives records, which may be nested. */
export type TableReply = { sheets: Cell[][][] } | { records: unknown[] } | { problem: "damaged" };
