import { cell, readTable } from "../text/word-list.js";
import type { Catalog } from "./catalog/catalog.js";
import { categoryTitle } from "./category-title.js";
import { codeSearch } from "./code-search.js";
import { CATEGORIES, isPrimaryCode } from "./icd10.js";

export interface CodeEntry {
  code: string;
  title: string;
  terminal: boolean;
}

/** The codes that a primary tumor may have, from the imported catalogue or else the shipped list. */
export interface CodeList {
  /** The year of ICD-10-GM that it follows. */
  year: number;
  /** Undefined for a code that does not exist, or is never a primary's. */
  find(code: string): CodeEntry | undefined;
  isTerminal(code: string): boolean;
  /** Terminal codes, by code or wording, the best first. */
  search(query: string, limit: number): CodeEntry[];
}

/** That of data/codes.tsv. */
const SHIPPED_YEAR = 2026;

function shippedEntries(): CodeEntry[] {
  const titles = new Map(readTable("codes").map((row) => [cell(row, 0), cell(row, 1)]));
  const terminal = [...titles].map(([code, title]) => ({ code, title, terminal: true }));
  const parents = new Set([...CATEGORIES, ...terminal.map(({ code }) => code.slice(0, 5))]);
  const others = [...parents].filter((code) => !titles.has(code));
  return [...terminal, ...others.map((code) => ({ code, title: categoryTitle(code), terminal: false }))];
}

export function codeList(catalog: Catalog | undefined): CodeList {
  const shipped = shippedEntries();
  const imported = [...(catalog?.codes ?? [])].map(([code, entry]) => ({ code, ...entry }));
  // An excerpt of the catalogue, or Alpha-ID alone, leaves the other categories as they are shipped.
  const covered = new Set(imported.map(({ code }) => code.slice(0, 3)));
  const entries = [...imported, ...shipped.filter(({ code }) => !covered.has(code.slice(0, 3)))]
    .filter(({ code }) => isPrimaryCode(code))
    .sort((a, b) => (a.code < b.code ? -1 : 1));
  const byCode = new Map(entries.map((entry) => [entry.code, entry]));
  let search: CodeList["search"] | undefined;
  return {
    year: (imported.length > 0 && catalog?.year) || SHIPPED_YEAR,
    find: (code) => byCode.get(code),
    isTerminal: (code) => byCode.get(code)?.terminal ?? false,
    search: (query, limit) => {
      search ??= codeSearch(entries, shipped, catalog);
      return search(query, limit);
    },
  };
}
