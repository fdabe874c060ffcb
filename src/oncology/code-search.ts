import { group as groupBy } from "d3-array";
import { cell, list, readTable } from "../text/word-list.js";
import type { Catalog } from "./catalog/catalog.js";
import { categoryTitle } from "./category-title.js";
import type { CodeEntry, CodeList } from "./code-list.js";
import { codeWording } from "./code-wording.js";
import { plainWords, SHORTEST_STEM, stemOf } from "./lexicon/stem.js";
import type { Coding } from "./mention.js";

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
    [
      ...shipped.map(({ code, title }) => ({ code, text: title })),
      ...siteWords(),
      ...entityWords(),
      ...(catalog?.wordings ?? []),
    ],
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
    const words = plainWords(query)
      .split(" ")
      .filter((word) => word && !FILLER.has(word));
    const read = readingPoints(query, catalog);
    return index
      .map(({ entry, own, all }) => ({ entry, points: read(entry.code) + wordPoints(words, own, all) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points)
      .slice(0, limit)
      .map(({ entry }) => entry);
  };
}

/** The lexicon's other words for each site. */
function siteWords(): { code: string; text: string }[] {
  return ["organs", "subsites"].flatMap((table) =>
    readTable(`lexicon/${table}`).flatMap((row) =>
      list(row, 1).map((code) => ({ code: code.replace("?", ""), text: cell(row, 0).replaceAll("-", "") })),
    ),
  );
}

/** Named tumors, so that the start of a name finds its code. */
function entityWords(): { code: string; text: string }[] {
  return readTable("lexicon/entities")
    .flatMap((row) => list(row, 0))
    .flatMap((term) => {
      const text = term.replaceAll("-", "");
      const coding = codeWording(text);
      return coding && !coding.doubts.includes("site-unknown") ? [{ code: likeliestCode(coding), text }] : [];
    });
}

function likeliestCode({ icd10, icd10Full }: Coding): string {
  return icd10Full ?? `${icd10}.9`;
}

/** Up to 3 if every word is found: most at the start of a word of the title, least without its ending. */
function wordPoints(words: string[], own: string, all: string): number {
  const isIn = (text: string, word: string): boolean => text.includes(word.length < SHORTEST_STEM ? ` ${word}` : word);
  const points = words.map((word) => {
    if (!isIn(all, word)) return isIn(all, stemOf(word)) ? 0.5 : 0;
    return own.includes(` ${word}`) ? 3 : isIn(own, word) || all.includes(` ${word}`) ? 2 : 1;
  });
  return points.length === 0 || points.includes(0)
    ? 0
    : points.reduce<number>((sum, one) => sum + one, 0) / points.length;
}

/** What the lexicon makes of the query as a diagnosis, or else as a carcinoma's site, goes first. */
function readingPoints(query: string, catalog: Catalog | undefined): (code: string) => number {
  // An abbreviation is known by its capitals, which nobody types into a search.
  const named = codeWording(query, { catalog }) ?? codeWording(query.toUpperCase(), { catalog });
  const coding = named ?? codeWording(`Karzinom ${query}`);
  const hasSite = !coding?.doubts.includes("site-unknown");
  if (!coding || (!named && !hasSite)) return () => 0;
  const [exact, weight] = [likeliestCode(coding), hasSite ? 1 : 0.1];
  return (code) => {
    const category = code.slice(0, 3);
    const points = code.startsWith(exact)
      ? 12
      : category === coding.icd10
        ? 8
        : coding.alternatives.includes(category)
          ? 4
          : 0;
    return weight * points;
  };
}
