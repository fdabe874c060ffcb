import type { Catalog } from "./catalog/catalog.js";
import { categoryTitle } from "./category-title.js";
import { CATEGORIES, isPrimaryCategory } from "./icd10.js";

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
  /** By code or wording, the best first. */
  search(query: string, limit: number): CodeEntry[];
}

export function codeList(catalog: Catalog | undefined): CodeList {
  const find = (code: string): CodeEntry | undefined =>
    isPrimaryCategory(code.slice(0, 3))
      ? { code, title: categoryTitle(code, catalog), terminal: code.length > 3 || code === "C61" }
      : undefined;
  return {
    year: catalog?.year ?? 2026,
    find,
    isTerminal: (code) => find(code)?.terminal ?? false,
    search: (query, limit) =>
      CATEGORIES.flatMap((code) => find(code) ?? [])
        .filter(({ code, title }) => `${code} ${title}`.toLowerCase().includes(query.toLowerCase()))
        .slice(0, limit),
  };
}
