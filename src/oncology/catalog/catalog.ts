import { isCategory } from "../icd10.js";
import { plainWords } from "../lexicon/stem.js";

export type CatalogEntry =
  | { kind: "code"; code: string; title: string; terminal: boolean; year: number | null }
  | { kind: "wording"; code: string; text: string };

export interface Wording {
  code: string;
  text: string;
}

/** What a hospital has imported from the BfArM's files, as far as it concerns chapter II. */
export interface Catalog {
  /** The latest year imported; only its codes are valid. */
  year: number | null;
  codes: Map<string, { title: string; terminal: boolean }>;
  wordings: Wording[];
  /** By `plainWords`. */
  exact: Map<string, Wording>;
}

export const isOfTumor = ({ code }: CatalogEntry): boolean => isCategory(code.slice(0, 3));

export function buildCatalog(entries: CatalogEntry[]): Catalog {
  const chapter = entries.map((entry) => ({ ...entry, code: entry.code.replace(/[^A-Z\d]+$/, "") })).filter(isOfTumor);
  const rows = chapter.filter((entry) => entry.kind === "code");
  const year = rows.reduce((latest, row) => Math.max(latest, row.year ?? 0), 0) || null;
  const current = rows.filter((row) => !row.year || row.year === year);
  // Sorted, so that no result depends on the order of the imports.
  const wordings = chapter
    .flatMap((entry) => (entry.kind === "wording" ? [{ code: entry.code, text: entry.text }] : []))
    .sort((a, b) => (a.code + a.text < b.code + b.text ? -1 : 1));
  return {
    year,
    codes: new Map(current.map(({ code, title, terminal }) => [code, { title, terminal }])),
    wordings,
    exact: new Map(wordings.map((wording) => [plainWords(wording.text), wording])),
  };
}

/** False only if the catalogue lists the code's category and does not have this as a terminal code. */
export function allowsCode(catalog: Catalog, code: string): boolean {
  const listed = catalog.codes.get(code);
  if (listed) return listed.terminal;
  const category = code.slice(0, 3);
  return !catalog.codes.has(category) && ![..."0123456789"].some((digit) => catalog.codes.has(`${category}.${digit}`));
}
