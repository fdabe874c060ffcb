import type { EncodingOption } from "../../files/encodings.js";
import type { FileBytes } from "../../files/file-bytes.js";
import type { Limits } from "../../files/limits.js";
import { refusal } from "../../files/read-file.js";
import type { Row } from "../../files/tables/protocol.js";
import { readSheets, type Sheet } from "../../files/tables/sheets.js";
import type { Document } from "../document.js";
import { failedDocument } from "../snippets.js";
import type { ColumnOptions } from "./column-options.js";
import { type ColumnProblem, type Columns, chooseColumns, headerScore } from "./columns.js";
import { sheetDocuments } from "./row-documents.js";
import { streamed } from "./streamed.js";

export interface TableOptions extends ColumnOptions, EncodingOption {
  limits: Limits;
  onNote?(note: string): void;
}

export interface OpenSheet {
  sheet: Sheet;
  /** Its first rows. */
  sample: Row[];
  columns: Columns | ColumnProblem;
}

/** Columns are chosen by looking at this many rows. */
const SAMPLE = 1000;
const OWN_EXPORT = ["icd-10 endständig", "quelle"];
const NO_ROWS: ColumnProblem = { problem: "has a header but no rows. Export it again", mayHoldLetters: false };

/** Each sheet with its columns. There are none in a file that holds results of tumordoku. */
export async function openTable(path: string, file: FileBytes, options: TableOptions): Promise<OpenSheet[]> {
  const sheets = await readSheets(path, file, headerScore(options), options.limits, options.encoding);
  if (sheets.length === 0) throw refusal(path, "is empty. Export it again");
  if (sheets.some(({ names }) => OWN_EXPORT.every((name) => names.includes(name)))) return [];
  return sheets.map((sheet) => {
    const sample: Row[] = [];
    for (const row of sheet.rows) if (sample.push(row) === SAMPLE) break;
    return { sheet, sample, columns: sample.length > 0 ? chooseColumns(sheet.names, sample, options) : NO_ROWS };
  });
}

/** One document a row. Rejects with a `TumordokuError` when the file as a whole cannot be read. */
export async function tableDocuments(path: string, file: FileBytes, options: TableOptions): Promise<Document[]> {
  const sheets = await openTable(path, file, options);
  if (sheets.length === 0) {
    options.onNote?.(`Skipped ${path}: it holds results of tumordoku, not letters.`);
    return [];
  }
  const documents: Document[][] = [];
  for (const { sheet, sample, columns } of sheets) {
    const name = sheet.number === null ? path : `Sheet ${sheet.number} of ${path}`;
    if (!("problem" in columns)) {
      for (const note of columns.notes) options.onNote?.(`${name} ${note}.`);
      documents.push(await streamed(sheetDocuments(path, sheet, columns, sample)));
    } else if (sheet.number === null) throw refusal(name, columns.problem);
    else if (columns.mayHoldLetters) {
      const source = { id: `sheet ${sheet.number}`, path, row: null, patient: null };
      documents.push([failedDocument(source, refusal(name, columns.problem))]);
    } else options.onNote?.(`Skipped sheet ${sheet.number} of ${path}: it ${columns.problem.split(". ")[0]}.`);
  }
  if (documents.length > 0) return documents.flat();
  throw refusal(path, "has no sheet with rows of text. Export it again, or name the column with --text-column");
}
