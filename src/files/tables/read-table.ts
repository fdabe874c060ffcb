import { limitsOf } from "../limits.js";
import { readBytes, refusal } from "../read-file.js";
import { parseApart } from "./parse-apart.js";
import { readSheets, rowRefusal } from "./sheets.js";

export interface TableRow {
  /** As a spreadsheet numbers it, from 1. */
  row: number;
  /** By the column's name in lower case. An empty cell is "". */
  cells: Record<string, string>;
}

/** The rows of every sheet whose header has all the `required` columns. One bad row refuses the file. */
export async function readTable(path: string, required: string[]): Promise<TableRow[]> {
  const score = (names: string[]): number => Number(required.every((name) => names.includes(name)));
  const sheets = (await readSheets(path, await readBytes(path), score)).filter(({ names }) => names.length > 0);
  if (sheets.length === 0) throw refusal(path, `has no header with the columns ${required.join(", ")}. Add it`);
  return sheets.flatMap((sheet) => {
    const { names, rows } = sheet;
    const repeated = required.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
    if (repeated) throw refusal(path, `has two columns called ${repeated}. Rename one`);
    return Array.from(rows, ({ row, cells, problem }) => {
      if (problem) throw rowRefusal(path, sheet, row, problem);
      return { row, cells: Object.fromEntries(names.map((name, column) => [name, cells[column] ?? ""])) };
    });
  });
}

export async function readParquet(path: string): Promise<unknown[]> {
  const reply = await parseApart({ format: "parquet", bytes: await readBytes(path) }, path, limitsOf());
  if ("records" in reply) return reply.records;
  throw refusal(path, "is damaged, or no parquet file. Save it again");
}
