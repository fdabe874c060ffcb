import { NO_COLUMN, ROLES, type Role } from "../documents/tables/column-options.js";
import type { Columns } from "../documents/tables/columns.js";
import { shownText } from "../documents/tables/markup.js";
import { type OpenSheet, openTable, type TableOptions } from "../documents/tables/table-documents.js";
import { TumordokuError } from "../errors.js";
import { bytesInMemory } from "../files/file-bytes.js";
import { causeInGerman } from "../wording/failures.js";

export interface PreviewColumn {
  /** What names it in a `TableChoice`: its header, or else its number. */
  key: string;
  heading: string;
  /** Null if it is not read. */
  role: Role | null;
  /** The beginnings of its first cells. */
  cells: string[];
}

export interface TablePreview {
  columns: PreviewColumn[];
  /** The key of the text by which the rows are known. It must stay the first in a choice. */
  mainText?: string;
  /** In German: why the table is not read as it is. */
  problem: string | null;
  /** The table has a column that is not read, or more than an id, a patient and one text. */
  hasChoice: boolean;
}

const ROWS = 5;
const CELL_LENGTH = 160;
/** In characters. A longer cell is shown with its markup, since the server answers nothing else while it parses one. */
const LONGEST_MARKUP = 100_000;

/** How the table would be read. Of several sheets, it shows the first with a choice. Nothing is stored. */
export async function previewTable(name: string, bytes: Uint8Array, options: TableOptions): Promise<TablePreview> {
  let sheets: OpenSheet[];
  try {
    sheets = await openTable(name, bytesInMemory(bytes), options);
  } catch (error) {
    if (!(error instanceof TumordokuError)) throw error;
    return { columns: [], problem: causeInGerman(error.message), hasChoice: error.message.includes("--encoding") };
  }
  const hasChoice = ({ sheet, columns, sample }: OpenSheet): boolean =>
    "problem" in columns
      ? columns.mayHoldLetters || (sheets.length === 1 && sample.length > 0)
      : columns.notes.length > 0 || sheet.names.some((name, column) => name && !roleOf(column, columns));
  const shown = sheets.find(hasChoice) ?? sheets.find(({ columns }) => !("problem" in columns));
  if (!shown) return { columns: [], problem: null, hasChoice: false };

  const { sheet, sample, columns } = shown;
  const chosen = "problem" in columns ? columns.guess : columns;
  const rows = sample.filter(({ problem }) => !problem).slice(0, ROWS);
  const used = new Set([...sheet.names.keys(), ...rows.flatMap(({ cells }) => Object.keys(cells).map(Number))]);
  const keyOf = (column: number): string => {
    const name = sheet.names[column] ?? "";
    const isTelling =
      /\D/.test(name) && name !== NO_COLUMN && sheet.names.indexOf(name) === sheet.names.lastIndexOf(name);
    return isTelling ? name : String(column + 1);
  };
  const describe = async (column: number): Promise<PreviewColumn> => ({
    key: keyOf(column),
    heading: sheet.headings[column] || `Spalte ${column + 1}`,
    role: chosen ? roleOf(column, chosen) : null,
    cells: await Promise.all(rows.map(({ cells }) => beginningOf(cells[column] ?? ""))),
  });
  return {
    columns: await Promise.all([...used].sort((a, b) => a - b).map(describe)),
    mainText: chosen && keyOf(chosen.text),
    problem: "problem" in columns ? causeInGerman(` ${columns.problem}`) : null,
    hasChoice: hasChoice(shown),
  };
}

function roleOf(column: number, columns: Columns): Role | null {
  return columns.furtherTexts.includes(column) ? "text" : (ROLES.find((role) => columns[role] === column) ?? null);
}

async function beginningOf(cell: string): Promise<string> {
  const text = ((cell.length > LONGEST_MARKUP ? null : await shownText(cell)) ?? cell).trim();
  return text.length > CELL_LENGTH ? `${text.slice(0, CELL_LENGTH)}…` : text;
}
