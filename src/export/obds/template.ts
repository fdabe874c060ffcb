import type { CellObject } from "write-excel-file/node";
import type { Column } from "./user-table.js";

/** So many rows are formatted as text, where Excel keeps a number's leading zeros. */
const PREPARED_ROWS = 200;
/** Of the columns that explain, in characters. */
const TEXT_WIDTH = 65;
const LINE_POINTS = 14;

const heading = (value: string): CellObject => ({ value, fontWeight: "bold", backgroundColor: "#e4e9f0" });

/** A workbook with the header to fill in, and a second sheet that explains each column. It is read back as it is. */
export async function toTemplate(columns: Record<string, Column>): Promise<Uint8Array> {
  const { default: writeExcelFile } = await import("write-excel-file/node");
  const names = Object.keys(columns);
  const empty = names.map((): CellObject => ({ type: String, value: "", format: "@" }));
  const explained = Object.entries(columns).map(([name, { required, meaning = "", allowed }]) => {
    // Not every spreadsheet makes room for wrapped text by itself.
    const height = LINE_POINTS * Math.ceil(Math.max(1, meaning.length, allowed.length) / TEXT_WIDTH);
    return [name, required ? "ja" : "nein", meaning, allowed].map(
      (value): CellObject => ({ value, height, wrap: true, alignVertical: "top" }),
    );
  });
  return writeExcelFile(
    [
      {
        sheet: "Angaben",
        data: [names.map(heading), ...Array.from({ length: PREPARED_ROWS }, () => empty)],
        columns: names.map(() => ({ width: 20 })),
        stickyRowsCount: 1,
      },
      {
        sheet: "Erläuterung",
        data: [["Spalte", "Pflicht", "Bedeutung", "Erlaubt"].map(heading), ...explained],
        columns: [22, 8, TEXT_WIDTH, TEXT_WIDTH].map((width) => ({ width })),
      },
    ],
    { fontFamily: "Arial", fontSize: 10 },
  ).toBuffer();
}
