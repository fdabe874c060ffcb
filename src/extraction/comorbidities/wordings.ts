// Finds the catalogue's own wordings in a phrase, and those that resemble it.
import { group, sum } from "d3-array";
import type { Wording } from "../../oncology/catalog/catalog.js";
import { indexTrigrams, nearest } from "../../oncology/catalog/trigrams.js";
import { oncePer } from "../../text/remember.js";
import type { Token } from "../../text/tokens.js";
import type { DiagnosisCatalog } from "./catalog.js";
import { lexiconWordings } from "./lexicon.js";
import { isAbbreviation, stem } from "./stems.js";
import { isWord } from "./vocabulary.js";

export interface WordingMatch {
  code: string;
  /** In text order. */
  tokens: Token[];
  letters: number;
}

export interface Resembling extends Wording {
  similarity: number;
}

/** What a title adds in brackets may be missing, and so may its closing "nicht näher bezeichnet". */
const OPTIONAL =
  /\([^()]*\)|\[[^\]]*\]|nicht näher bezeichnet\p{L}*|anderenorts nicht klassifiziert|o\. ?n\. ?A\.|a\. ?n\. ?k\./giu;

const isTelling = (word: string): boolean => !isWord(word, "filler");
const keyOf = (word: string): string => (isAbbreviation(word) ? word : stem(word));

function tellingWords(text: string): string[] {
  return (text.replace(OPTIONAL, " ").match(/[\p{L}\p{M}]+|\d+/gu) ?? []).filter(isTelling);
}

/** Each wording under its longest word. */
const indexOf = oncePer(({ wordings }: DiagnosisCatalog) => {
  const all = wordings.map(({ code, text }) => {
    const keys = [...new Set(tellingWords(text).map(keyOf))];
    return { code, keys: keys.sort((a, b) => b.length - a.length), letters: sum(keys, (key) => key.length) };
  });
  return group(all, ({ keys }) => keys[0]);
});

/** The wordings whose words all stand together in the phrase, in any order. The longest come first; none overlap. */
export function wordingsIn(catalog: DiagnosisCatalog, phrase: Token[]): WordingMatch[] {
  const telling = phrase.filter(({ kind, text }) => kind !== "mark" && kind !== "date" && isTelling(text));
  const keys = telling.map(({ text }) => keyOf(text));
  const matches = keys.flatMap((key, at) =>
    (indexOf(catalog).get(key) ?? []).flatMap(({ code, keys: wanted, letters }): WordingMatch[] => {
      const places = wanted.map((one) => keys.indexOf(one, Math.max(0, at - wanted.length))).sort((a, b) => a - b);
      const [first = -1, last = 0] = [places[0], places.at(-1)];
      // One other word may stand among them.
      if (first < 0 || last - first > wanted.length) return [];
      return [{ code, letters, tokens: telling.filter((_, place) => places.includes(place)) }];
    }),
  );
  // Of one wording's codes, the category says no more than the text does.
  matches.sort((a, b) => b.letters - a.letters || a.code.length - b.code.length || (a.code < b.code ? 1 : -1));
  const taken = new Set<Token>();
  return matches.filter(({ tokens }) => {
    if (tokens.some((token) => taken.has(token))) return false;
    for (const token of tokens) taken.add(token);
    return true;
  });
}

const searchText = (text: string): string => tellingWords(text).map(stem).join(" ");

/** Built when it is first needed, since it takes a second for the whole alphabetical index. */
const trigramsOf = oncePer((catalog: DiagnosisCatalog) => {
  const wordings = [...catalog.wordings, ...lexiconWordings().filter(({ code }) => catalog.resolve(code))];
  return { wordings, index: indexTrigrams(wordings.map(({ text }) => searchText(text))) };
});

const WORDINGS_LOOKED_AT = 40;

/** The closest first, and of each category only its closest. */
export function resembling(catalog: DiagnosisCatalog, text: string): Resembling[] {
  const { wordings, index } = trigramsOf(catalog);
  const hits = nearest(index, searchText(text), WORDINGS_LOOKED_AT, 0.5).map(({ row, similarity }) => ({
    ...(wordings[row] as Wording),
    similarity,
  }));
  return [...group(hits, ({ code }) => code.slice(0, 3)).values()].flatMap(([closest]) => closest ?? []);
}
