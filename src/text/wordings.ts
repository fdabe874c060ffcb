import { oncePerWord } from "./remember.js";
import { cell, list, readTable } from "./word-list.js";

const tableOf = oncePerWord(readTable);

/** The wordings of all rows of a word list under `data/` that begin with this role. */
export function wordingsOf(name: string, role: string): string[] {
  return tableOf(name).flatMap((row) => (cell(row, 0) === role ? list(row, 1) : []));
}
