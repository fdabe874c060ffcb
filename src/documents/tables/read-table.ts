import { extname } from "node:path";
import { parse } from "csv-parse/sync";
import { TumordokuError } from "../../errors.js";
import { ParserProcess } from "../child/parser-process.js";
import { decodeCharacters } from "../decode.js";
import { RETRY, readBytes } from "../read-file.js";
import type { Cell, TableReply, TableRequest } from "./protocol.js";

export interface TableRow {
  /** As a spreadsheet numbers it, from 1. */
  row: number;
  /** By the column's name in lower case. An empty cell is "". */
  cells: Record<string, string>;
}

const SEPARATORS = [",", ";", "\t", "|"];

/**
 * The rows of a CSV, TSV or XLSX file under its header, which is the first row that has all the `required`
 * columns. So a title above it does no harm, and it tells the separator and the sheet.
 */
export async function readTable(path: string, required: string[]): Promise<TableRow[]> {
  const isHeader = (cells: string[]): boolean => required.every((name) => cells.map(toName).includes(name));
  const grid =
    extname(path).toLowerCase() === ".xlsx" ? await readSheet(path, isHeader) : await readCsv(path, isHeader);
  const at = grid.findIndex(isHeader);
  const names = grid[at]?.map(toName);
  if (!names)
    throw new TumordokuError(`${path} has no header with the columns ${required.join(", ")}. Add it, ${RETRY}`);
  const repeated = required.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (repeated) throw new TumordokuError(`${path} has two columns called ${repeated}. Rename one, ${RETRY}`);
  return grid.flatMap((cells, index) => {
    if (index <= at || cells.every((cell) => cell.trim() === "") || isHeader(cells)) return [];
    if (cells.slice(names.length).some((cell) => cell.trim() !== "")) {
      throw new TumordokuError(
        `Row ${index + 1} of ${path} has more cells than the header. Put quotes around text that holds the separator, ${RETRY}`,
      );
    }
    return [{ row: index + 1, cells: Object.fromEntries(names.map((name, column) => [name, cells[column] ?? ""])) }];
  });
}

function toName(cell: string): string {
  return cell.trim().toLowerCase();
}

async function readCsv(path: string, isHeader: (cells: string[]) => boolean): Promise<string[][]> {
  const text = decodeCharacters(await readBytes(path), path);
  const top = text.split("\n", 50);
  const delimiter = SEPARATORS.find((separator) =>
    top.some((line) => isHeader(line.replaceAll('"', "").split(separator))),
  );
  if (!delimiter) return [];
  try {
    return parse(text, { delimiter, relax_column_count: true, relax_quotes: true });
  } catch {
    throw new TumordokuError(`${path} has a quotation mark that is never closed. Save it again as CSV, ${RETRY}`);
  }
}

async function readSheet(path: string, isHeader: (cells: string[]) => boolean): Promise<string[][]> {
  const reply = await parseApart(path, "xlsx");
  const sheets = "sheets" in reply ? reply.sheets.map((sheet) => sheet.map((row) => row.map(toText))) : [];
  return sheets.find((sheet) => sheet.some(isHeader)) ?? [];
}

function toText(cell: Cell): string {
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? "").replace(/\r\n?/g, "\n");
}

export async function readParquet(path: string): Promise<unknown[]> {
  const reply = await parseApart(path, "parquet");
  return "records" in reply ? reply.records : [];
}

async function parseApart(path: string, format: TableRequest["format"]): Promise<TableReply> {
  const bytes = await readBytes(path);
  const parser = new ParserProcess<TableRequest, TableReply>("tables/child.js");
  const reply = await parser.parse({ format, bytes }, path).finally(() => parser.stop());
  if (!("problem" in reply)) return reply;
  throw new TumordokuError(`${path} is damaged, or no ${format} file. Save it again, ${RETRY}`);
}
