import { group as groupBy } from "d3-array";
import type { Catalog } from "./catalog/catalog.js";
import { categoryTitle } from "./category-title.js";
import type { CodeEntry, CodeList } from "./code-list.js";
import { codeWording } from "./code-wording.js";
import { plainWords, stemOf } from "./lexicon/stem.js";
import { cell, list, readTable } from "./lexicon/table.js";

const AS_CODE = /^\s*([cd])?\s*(\d\d?)?(?:[\s.,]*(\d\d?))?[\s.-]*$/i;
/** They tell no code from another. */
const FILLER = new Set(
  plainWords("der des die das am im in an und mit von links rechts linke linken rechte rechten li re bds").split(" "),
);

/** `entries` are in the order of their codes. The `shipped` titles find a code whose official title differs. */
export function codeSearch(
  entries: CodeEntry[],
  shipped: CodeEntry[],
  catalog: Catalog | undefined,
): CodeList["search"] {
  const terminal = entries.filter((entry) => entry.terminal);
  const wordings = groupBy(
    [...shipped.map(({ code, title }) => ({ code, text: title })), ...siteWords(), ...(catalog?.wordings ?? [])],
    ({ code }) => code,
  );
  const index = terminal.map((entry) => {
    const { code, title } = entry;
    const texts = [title, ...(wordings.get(code) ?? []).map(({ text }) => text)];
    const own = ` ${plainWords(title)} `;
    return { entry, own, all: ` ${plainWords([...texts, categoryTitle(code, catalog)].join(" "))} ` };
  });

  return (query, limit) => {
    const [isCode, letter = "", category = "", subsite = ""] = AS_CODE.exec(query) ?? [];
    if (query.trim() === "") return [];
    if (isCode) {
      const digits = category + subsite;
      const fits = ({ code }: CodeEntry): boolean =>
        code.startsWith(letter.toUpperCase()) && code.slice(1).replace(".", "").startsWith(digits);
      return terminal.filter(fits).slice(0, limit);
    }
    const stems = plainWords(query)
      .split(" ")
      .filter((word) => word && !FILLER.has(word))
      .map(stemOf);
    const read = readingPoints(query, catalog);
    return index
      .map(({ entry, own, all }) => ({ entry, points: read(entry.code) + wordPoints(stems, own, all) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points)
      .slice(0, limit)
      .map(({ entry }) => entry);
  };
}

/** The lexicon's other words for each site. */
function siteWords(): { code: string; text: string }[] {
  return ["organs", "subsites"].flatMap((table) =>
    readTable(table).flatMap((row) =>
      list(row, 1).map((code) => ({ code: code.replace("?", ""), text: cell(row, 0).replaceAll("-", "") })),
    ),
  );
}

/** From 1 to 3 if every word is found: most at the start of a word of the title. */
function wordPoints(stems: string[], own: string, all: string): number {
  const isIn = (text: string, stem: string): boolean => text.includes(stem.length < 4 ? ` ${stem}` : stem);
  if (stems.length === 0 || !stems.every((stem) => isIn(all, stem))) return 0;
  const points = stems.map((stem) =>
    own.includes(` ${stem}`) ? 3 : isIn(own, stem) || all.includes(` ${stem}`) ? 2 : 1,
  );
  return points.reduce((sum, one) => sum + one, 0) / stems.length;
}

/** What the lexicon makes of the query as a diagnosis goes first, unless it finds no site in it. */
function readingPoints(query: string, catalog: Catalog | undefined): (code: string) => number {
  // An abbreviation is known by its capitals, which nobody types into a search.
  const coding = codeWording(query, { catalog }) ?? codeWording(query.toUpperCase(), { catalog });
  if (!coding) return () => 0;
  const { icd10, icd10Full, alternatives, doubts } = coding;
  const weight = doubts.includes("site-unknown") ? 0.1 : 1;
  const exact = icd10Full ?? `${icd10}.9`;
  return (code) => {
    const category = code.slice(0, 3);
    return weight * (code.startsWith(exact) ? 12 : category === icd10 ? 8 : alternatives.includes(category) ? 4 : 0);
  };
}
