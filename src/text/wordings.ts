import { wordingPattern } from "./listed-values.js";
import { matchesOf } from "./matches.js";
import { oncePerWord } from "./remember.js";
import type { Span } from "./spans.js";
import { cell, list, readTable } from "./word-list.js";

const tableOf = oncePerWord(readTable);

/** The wordings of all rows of a word list under `data/` that begin with this role. */
export function wordingsOf(name: string, role: string): string[] {
  return tableOf(name).flatMap((row) => (cell(row, 0) === role ? list(row, 1) : []));
}

const patternsOf = oncePerWord((name) => oncePerWord((role) => wordingPattern(wordingsOf(name, role), "giu")));

/** Where the text has a wording of this role, in any case. */
export function findWordings(name: string, role: string, text: string): Span[] {
  return matchesOf(patternsOf(name)(role), text).map(({ 0: words, index }) => ({
    start: index,
    end: index + words.length,
  }));
}
