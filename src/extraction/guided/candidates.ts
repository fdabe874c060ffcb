import type { Span } from "../../documents/document.js";
import type { DateMention } from "../../german/dates.js";
import type { Catalog } from "../../oncology/catalog/catalog.js";
import { similarWordings } from "../../oncology/catalog/similar-wordings.js";
import { categoryTitle } from "../../oncology/category-title.js";
import { CATEGORIES, isPrimaryCategory } from "../../oncology/icd10.js";
import type { DateOption } from "./questions.js";

export const PRIMARY_CATEGORIES: string[] = CATEGORIES.filter(isPrimaryCategory);

const [FEWEST_CODES, MOST_CODES, MOST_DATES] = [3, 6, 16];

/**
 * The codes to show, with their titles. They stand in code order, and a lone one gets its neighbours for company,
 * so that the list does not give away what the rules chose.
 */
export function codeCandidates(label: string, fromLexicon: string[], catalog: Catalog | undefined): string[] {
  const similar = catalog ? similarWordings(catalog, label, 3).map(({ code }) => code.slice(0, 3)) : [];
  const codes = new Set([...fromLexicon.slice(0, 1), ...similar, ...fromLexicon].filter(isPrimaryCategory));
  const [first] = codes;
  if (first !== undefined) {
    const at = PRIMARY_CATEGORIES.indexOf(first);
    for (const neighbour of PRIMARY_CATEGORIES.slice(Math.max(0, at - (at % FEWEST_CODES)))) {
      if (codes.size < FEWEST_CODES) codes.add(neighbour);
    }
  }
  return [...codes]
    .slice(0, MOST_CODES)
    .sort()
    .map((code) => `${code} ${categoryTitle(code, catalog)}`);
}

/** Each date once, at its place nearest to the tumor's wordings; of a long history, the nearest dates. */
export function dateCandidates(text: string, dates: DateMention[], near: Span[]): DateOption[] {
  const away = (date: Span): number =>
    Math.min(...near.map(({ start, end }) => Math.max(0, date.start - end, start - date.end)));
  const byValue = new Map<string, DateOption>();
  for (const date of dates.toSorted((a, b) => away(a) - away(b))) {
    const written = text.slice(date.start, date.end).replace(/\s+/g, " ");
    if (!byValue.has(date.value) && byValue.size < MOST_DATES) byValue.set(date.value, { ...date, written });
  }
  return [...byValue.values()].sort((a, b) => a.start - b.start);
}
