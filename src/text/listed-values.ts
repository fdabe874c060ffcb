import { matchesOf } from "./matches.js";
import { oncePerWord } from "./remember.js";
import type { Stated } from "./spans.js";
import { cell, list, readTable } from "./word-list.js";

/** In place of a value: no wording counts in a clause that holds one of these words. */
const UNLESS = "unless";
/** In characters. It bounds a clause in a text without punctuation. */
const REACH = 80;
const CLAUSE_END = /[,;\n]|[.!?]\s+(?=\p{Lu})/u;

/** A wording may follow a digit, as in `pN0R0`. A space in it also stands for a hyphen or a line break. */
export function wordingPattern(wordings: string[], flags: string): RegExp {
  const each = wordings.map((wording) =>
    wording
      .replace(/[.?+^$()[\]{}|\\]/g, "\\$&")
      .replaceAll("*", "\\p{L}{0,20}")
      .replaceAll(" ", "[\\s:-]{1,3}"),
  );
  return new RegExp(`(?<!\\p{L})(?:${each.join("|") || "(?!)"})(?![\\p{L}\\d]|[.,/]\\d)`, flags);
}

const compiled = oncePerWord((name) => {
  const rows = readTable(name).map((row) => ({ value: cell(row, 0), wordings: list(row, 1) }));
  const vetoes = rows.filter(({ value }) => value === UNLESS);
  return {
    values: rows
      .filter((row) => !vetoes.includes(row))
      .map(({ value, wordings }) => ({ value, pattern: wordingPattern(wordings, "gu") })),
    unless: wordingPattern(
      vetoes.flatMap(({ wordings }) => wordings),
      "iu",
    ),
  };
});

/** Finds the values of a word list under `data/`, each of whose rows has a value and its wordings. In text order. */
export function findListed(name: string, text: string): Stated[] {
  const { values, unless } = compiled(name);
  const clauseAround = ({ start, end }: Stated): string =>
    [
      text
        .slice(Math.max(0, start - REACH), end)
        .split(CLAUSE_END)
        .at(-1),
      text.slice(end, end + REACH).split(CLAUSE_END)[0],
    ].join("");
  return values
    .flatMap(({ value, pattern }) =>
      matchesOf(pattern, text).map(({ 0: written, index }) => ({ start: index, end: index + written.length, value })),
    )
    .filter((stated) => !unless.test(clauseAround(stated)))
    .sort((a, b) => a.start - b.start);
}
