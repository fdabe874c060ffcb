import type { Limits } from "../../files/limits.js";
import { refusal } from "../../files/read-file.js";
import type { Row } from "../../files/tables/protocol.js";
import { readSheets } from "../../files/tables/sheets.js";
import type { Document } from "../document.js";
import { failedDocument } from "../snippets.js";
import { type ColumnOptions, chooseColumns, headerScore } from "./columns.js";
import { sheetDocuments } from "./row-documents.js";

export interface TableOptions extends ColumnOptions {
  limits: Limits;
  onNote?(note: string): void;
}

/** Columns are chosen by looking at this many rows. */
const SAMPLE = 1000;
const OWN_EXPORT = ["icd-10 endständig", "quelle"];

function isOwnHeader(names: string[]): boolean {
  return OWN_EXPORT.every((name) => names.includes(name));
}

/** One document a row. Rejects with a `TumordokuError` when the file as a whole cannot be read. */
export async function tableDocuments(path: string, bytes: Uint8Array, options: TableOptions): Promise<Document[]> {
  const sheets = await readSheets(path, bytes, headerScore(options), options.limits);
  if (sheets.length === 0) throw refusal(path, "is empty. Export it again");
  if (sheets.some(({ names }) => isOwnHeader(names))) {
    options.onNote?.(`Skipped ${path}: it holds results of tumordoku, not letters.`);
    return [];
  }
  const notes: string[] = [];
  const documents = sheets.flatMap((sheet): Document[] => {
    const name = sheet.number === null ? path : `Sheet ${sheet.number} of ${path}`;
    const rows = sheet.rows[Symbol.iterator]();
    const sample: Row[] = [];
    for (let next = rows.next(); !next.done && sample.push(next.value) < SAMPLE; ) next = rows.next();
    const columns =
      sample.length > 0
        ? chooseColumns(sheet.names, sample, options)
        : { problem: "has a header but no rows. Export it again" as const, mayHoldLetters: false };
    if (!("problem" in columns)) {
      notes.push(...columns.notes.map((note) => `${name} ${note}.`));
      return sheetDocuments(path, sheet, columns, sample, { [Symbol.iterator]: () => rows });
    }
    const error = refusal(name, columns.problem);
    if (sheet.number === null) throw error;
    if (columns.mayHoldLetters)
      return [failedDocument({ id: `sheet ${sheet.number}`, path, row: null, patient: null }, error)];
    notes.push(`Skipped sheet ${sheet.number} of ${path}: it ${columns.problem.split(". ")[0]}.`);
    return [];
  });
  for (const note of notes) options.onNote?.(note);
  if (documents.length > 0) return documents;
  throw refusal(path, "has no sheet with rows of text. Export it again, or name the column with --text-column");
}
