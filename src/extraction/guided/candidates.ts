import type { Catalog } from "../../oncology/catalog/catalog.js";
import { similarWordings } from "../../oncology/catalog/similar-wordings.js";
import { categoryTitle } from "../../oncology/category-title.js";
import { CATEGORIES, isPrimaryCategory } from "../../oncology/icd10.js";
import type { DateMention } from "../../text/dates.js";
import type { Span } from "../../text/spans.js";
import { gapTo } from "../../text/spans.js";
import type { DateOption } from "./questions.js";

export const PRIMARY_CATEGORIES: string[] = CATEGORIES.filter(isPrimaryCategory);

/** The instruction says once what every C stands for; in each line it would cost nine tokens. */
const MALIGNANT = /^Bösartiger? (?:Tumor|Neubildung)(?::| de[rs]) /;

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
    .map((code) => `${code} ${categoryTitle(code, catalog).replace(MALIGNANT, "")}`);
}

/** Each date once, at its place nearest to the tumor's wordings; of a long history, the nearest dates. */
export function dateCandidates(text: string, dates: DateMention[], near: Span[]): DateOption[] {
  const gap = gapTo(near);
  const byDistance = dates.map((date) => ({ date, away: Math.max(0, gap(date)) })).sort((a, b) => a.away - b.away);
  const byValue = new Map<string, DateOption>();
  for (const { date } of byDistance) {
    if (byValue.size === MOST_DATES) break;
    const written = text.slice(date.start, date.end).replace(/\s+/g, " ");
    if (!byValue.has(date.value)) byValue.set(date.value, { ...date, written });
  }
  return [...byValue.values()].sort((a, b) => a.start - b.start);
}
