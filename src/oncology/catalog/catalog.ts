import { plainWords } from "../lexicon/stem.js";

export type CatalogEntry =
  | { kind: "code"; code: string; title: string; terminal: boolean; year: number | null }
  | { kind: "wording"; code: string; text: string };

export interface Wording {
  code: string;
  text: string;
}

/** What a hospital has imported from the BfArM's files. */
export interface Catalog {
  /** The latest year imported; only its codes are valid. */
  year: number | null;
  codes: Map<string, { title: string; terminal: boolean }>;
  wordings: Wording[];
  /** By `plainWords`. */
  exact: Map<string, Wording>;
}

export function buildCatalog(entries: CatalogEntry[]): Catalog {
  const rows = entries.filter((entry) => entry.kind === "code");
  const year = rows.reduce((latest, row) => Math.max(latest, row.year ?? 0), 0) || null;
  const current = rows.filter((row) => row.year === null || row.year === year);
  const wordings = entries.flatMap((entry) =>
    entry.kind === "wording" ? [{ code: entry.code, text: entry.text }] : [],
  );
  return {
    year,
    codes: new Map(current.map(({ code, title, terminal }) => [code, { title, terminal }])),
    wordings,
    exact: new Map(wordings.map((wording) => [plainWords(wording.text), wording])),
  };
}
