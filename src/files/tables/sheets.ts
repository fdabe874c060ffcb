import type { TumordokuError } from "../../errors.js";
import type { Problem } from "../../wording/failures.js";
import { decodeInPieces } from "../decode.js";
import { bytesInMemory, type FileBytes } from "../file-bytes.js";
import { type Limits, limitsOf, pastLimit } from "../limits.js";
import { checkOfficeEnvelope, officeRefusal } from "../office/envelope.js";
import { refusal } from "../read-file.js";
import { csvRows } from "./csv.js";
import { parseApart } from "./parse-apart.js";
import type { Row } from "./protocol.js";
import { sheetRows } from "./sheet-rows.js";

/** How much a row's cells, in lower case, look like the header. 0 is not at all. */
export type HeaderScore = (names: string[]) => number;

export interface Sheet {
  /** From 1; null where the file has no other sheet with cells. */
  number: number | null;
  /** The header's cells in lower case. Empty if there is no header. */
  names: string[];
  /** The same as they are written. */
  headings: string[];
  /** The header's row number; 0 if there is no header. */
  headerRow: number;
  /** The rows above the header. */
  titles: Row[];
  /** The rows below it, without its repetitions. Each pass reads them anew, so that none is kept. */
  rows: Iterable<Row>;
  /** True for CSV, where a separator or line break in a text can shift the cells. */
  isSeparated: boolean;
}

interface Grid {
  rows(): Iterable<Row>;
  isSeparated: boolean;
}

/** A line break as the separator means that the table has one column. */
const SEPARATORS = [";", "\t", ",", "|", "\n"];
/** The header is looked for in this many rows from the top. */
const TOP = 50;
const SHIFTED = "has more cells than the header. Put quotes around text that holds the separator";

/**
 * The non-empty sheets of a CSV, TSV or XLSX file. The separator is the one that gives the best header. `maxRows` counts
 * for all sheets together.
 */
export async function readSheets(
  path: string,
  content: Uint8Array | FileBytes,
  score: HeaderScore,
  limits = limitsOf(),
  encoding?: string,
): Promise<Sheet[]> {
  const file = content instanceof Uint8Array ? bytesInMemory(content) : content;
  const grids = /\.xls[xm]$/i.test(path)
    ? await workbookGrids(await file.whole(), path, limits)
    : [csvGrid(decodeInPieces(await file.chunks(), path, encoding), score)];
  const filled = grids.map((grid, index) => ({ grid, index, top: topOf(grid) })).filter(({ top }) => top.length > 0);
  const sheets = filled.map(({ grid, index, top }): Sheet => {
    const header = findHeader(top, score);
    const names = header ? namesOf(header) : [];
    const key = names.join("\n");
    function* rows(): Generator<Row> {
      for (const row of grid.rows()) {
        if (header && (row.row <= header.row || (toName(row.cells[0]) === names[0] && namesOf(row).join("\n") === key)))
          continue;
        const width = grid.isSeparated && header ? header.cells.length : Infinity;
        yield row.cells.slice(width).some((cell) => cell?.trim()) ? { problem: SHIFTED, ...row } : row;
      }
    }
    const headerRow = header?.row ?? 0;
    const titles = top.filter(({ row }) => row < headerRow);
    return {
      number: filled.length > 1 ? index + 1 : null,
      names,
      headings: names.map((_, column) => header?.cells[column]?.replace(/[\s\uFEFF]+/g, " ").trim() ?? ""),
      headerRow,
      titles,
      rows: { [Symbol.iterator]: rows },
      isSeparated: grid.isSeparated,
    };
  });
  let count = 0;
  for (const { rows } of sheets) {
    for (const _ of rows) if (++count > limits.maxRows) throw pastLimit(path, "maxRows", limits);
  }
  return sheets;
}

export function toName(cell = ""): string {
  return cell.replaceAll("\uFEFF", "").trim().normalize().toLowerCase();
}

function namesOf({ cells }: Row): string[] {
  const names = Array.from(cells, (cell) => toName(cell));
  return names.slice(0, names.findLastIndex(Boolean) + 1);
}

function topOf(grid: Grid): Row[] {
  const top: Row[] = [];
  for (const row of grid.rows()) if (top.push(row) === TOP) break;
  return top;
}

/** The first row with the highest score. In a tie, a row with only one cell loses: it is a title. */
function findHeader(top: Row[], score: HeaderScore): Row | undefined {
  return best(top, (row) => headerRank(row, score));
}

function headerRank(row: Row | undefined, score: HeaderScore): number {
  const names = row && !row.problem ? namesOf(row) : [];
  const points = names.length > 0 ? score(names) : 0;
  return points && points + (names.filter(Boolean).length > 1 ? 0.5 : 0);
}

function best<T>(items: T[], rank: (item: T) => number): T | undefined {
  const ranks = items.map(rank);
  const most = Math.max(0, ...ranks);
  return most > 0 ? items[ranks.indexOf(most)] : undefined;
}

function csvGrid(pieces: Iterable<string>, score: HeaderScore): Grid {
  const [beginning = ""] = pieces;
  const declared = /^"?sep=(.)"?[;,\t ]*\n/i.exec(beginning);
  function* text(): Generator<string> {
    let skipped = declared?.[0].length;
    for (const piece of pieces) {
      yield piece.slice(skipped);
      skipped = 0;
    }
  }
  const gridOf = (separator: string): Grid => ({ rows: () => csvRows(text(), separator), isSeparated: true });
  if (declared?.[1]) return gridOf(declared[1]);
  const tried = SEPARATORS.map(gridOf).map((grid) => ({ grid, top: topOf(grid) }));
  const blank = tried.find(({ top }) => top.length === 0);
  if (blank) return blank.grid;
  const headed = tried.map((one) => ({ ...one, header: findHeader(one.top, score) }));
  // Under a header of one cell, a comma or semicolon is part of the text.
  const chosen =
    best(headed.toReversed(), ({ header }) => headerRank(header, score)) ?? best(tried, ({ top }) => evenness(top));
  return chosen?.grid ?? gridOf("\n");
}

/** Without a header, a separator must give nearly all rows the same number of cells. */
function evenness(top: Row[]): number {
  const widths = top.map(({ cells, problem }) => (problem ? 0 : cells.length));
  const shares = widths.map((width) => (width > 1 ? widths.filter((other) => other === width).length / top.length : 0));
  const share = Math.max(0, ...shares);
  return share > 0.6 ? share : 0;
}

async function workbookGrids(bytes: Uint8Array, path: string, limits: Limits): Promise<Grid[]> {
  checkOfficeEnvelope(bytes, path, "xlsx");
  const reply = await parseApart({ format: "xlsx", bytes }, path, limits);
  if ("sheets" in reply) return reply.sheets.map((sheet) => ({ rows: () => sheetRows(sheet), isSeparated: false }));
  throw officeRefusal(path, "xlsx", "problem" in reply ? reply.problem : "damaged");
}

export function rowRefusal(path: string, sheet: Sheet, row: number, problem: Problem): TumordokuError {
  return refusal(`Row ${row} of ${sheet.number === null ? "" : `sheet ${sheet.number} of `}${path}`, problem);
}
