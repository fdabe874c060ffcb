// One check for damaged words, whether a wrong code page, a font or text recognition damaged them. Nothing is repaired.
import { distance } from "fastest-levenshtein";
import { findMentions } from "../oncology/find-mentions.js";
import { TUMOR_STEMS } from "../text/heading-words.js";
import { mayNameTumor } from "../text/headings.js";
import { matchesOf } from "../text/matches.js";

/** The letters of German text, with the é of its loan words. */
const LETTER = "a-zA-ZäöüÄÖÜßé";
const SMALL = "a-zäöüß";
/** Neither such a letter nor a sign that joins two words. */
const ODD = String.raw`[^${LETTER}\s\p{M}\p{Cf}\p{Pd}.,;:/()'’´*+&@]`;
/** Never part of sound text: the replacement character, UTF-8 read byte by byte, and escapes left as they were. */
const BROKEN = String.raw`\uFFFD+|(?:[ÃÂГ][^\s${LETTER}]{0,3})+|[├√]\S|&#?\w{2,6};|(?:[=%][C-F][\dA-F])(?:[=%][89AB][\dA-F])?|\\(?:'|u00|x)[\da-f]{2}`;
const DAMAGE = new RegExp(
  [
    BROKEN,
    `(?<=[${LETTER}])(?:(?!\\d)${ODD}){1,4}(?=[${SMALL}])`,
    `(?<=[${SMALL}])\\d(?=[${SMALL}]{2})|(?<=[${SMALL}]{3})\\d(?=[${SMALL}])`,
    `(?<=[A-Z]{2})(?:[?é]|(?![\\x00-\\x7F←-⇿•·®™])${ODD}){1,4}(?=[A-Z]{2})`,
    // A word's first letter: `?sophagus`. Greek letters and µ begin words of their own.
    `(?<![\\p{L}\\d?])(?:\\?{1,2}|[™…÷]|(?![${LETTER}µα-ω])\\p{L})(?=[${SMALL}]{3})`,
  ].join("|"),
  "gu",
);
/** What gets lost: umlauts in decoding, ligatures in fonts. */
const LOST = ["ä", "ö", "ü", "ß", "ti", "tt", "ft", "fi", "fl", "ff"];
/** A name that is torn apart: typed with spaces between its letters, or with a space for its umlaut. */
const SPACED = /(?<!\p{L})(?:\p{L} ){4,}\p{L}(?!\p{L})/gu;
const TORN = TUMOR_STEMS.filter((stem) => /[äöü]/.test(stem)).map((stem) => stem.replace(/[äöü]/, " "));
/** With this many different damaged words, the text as a whole cannot be trusted. */
const MOST_WORDS = 300;
/** In characters: how near a damaged word can change what is said of a tumor. */
const REACH = 60;
/** In letters. Fewer are too easily made into an abbreviation. */
const SHORTEST_NAME = 5;

/** Whether a damaged word could be a diagnosis, or stands beside one, where it could be its site, date or denial. */
export function mayGarbleDiagnosis(text: string): boolean {
  if (matchesOf(SPACED, text).some(([spaced]) => namesTumor(spaced.replaceAll(" ", "")))) return true;
  const lower = text.toLowerCase();
  if (TORN.some((stem) => lower.includes(stem)) || isMostlyOdd(text)) return true;
  const tried = new Set<string>();
  return matchesOf(/\S{2,80}/g, text).some(({ 0: word, index }) => {
    if (/^[\w.,:;()/-]*$/.test(word) && !/[a-z][\d_][a-z]/.test(word)) return false;
    if (word.search(DAMAGE) < 0 || /@|www\.|:\/\//.test(word) || !/[a-z\d]/i.test(word)) return false;
    // `3x4cm` and `links>rechts` are sound, so such a sign counts only within a tumor's name.
    const reach = matchesOf(DAMAGE, word).every(([damage]) => /^[\w<=>|~]$/.test(damage)) ? 0 : REACH;
    if (reach === 0 && word.replace(/\P{L}/gu, "").length < SHORTEST_NAME) return false;
    const before =
      text
        .slice(Math.max(0, index - reach), index)
        .split("\n")
        .at(-1) ?? "";
    const [after = ""] = text.slice(index + word.length, index + word.length + reach).split("\n");
    const passage = before + word + after;
    if (tried.has(passage)) return false;
    if (tried.add(passage).size > MOST_WORDS || resemblesTumorStem(word.replace(DAMAGE, "?"))) return true;
    return LOST.some((letters) => namesTumor(before + word.replace(DAMAGE, letters) + after));
  });
}

/** Whether the word holds a stem of a tumor's name, with up to a quarter of its letters wrong. */
export function resemblesTumorStem(word: string): boolean {
  const letters = word.toLowerCase();
  const resembles = (stem: string): boolean =>
    stem.length > 4 &&
    [...letters].some((_, at) =>
      [-1, 0, 1].some((more) => distance(stem, letters.slice(at, at + stem.length + more)) <= stem.length / 4),
    );
  return TUMOR_STEMS.some(resembles);
}

function namesTumor(words: string): boolean {
  return mayNameTumor(words) || findMentions(words).length > 0;
}

/** A code page that has nothing in common with the right one leaves no word to recognize. */
function isMostlyOdd(text: string): boolean {
  const odd = matchesOf(/(?:(?![a-zA-ZäöüÄÖÜß])[\p{L}\uFFFD])+|\?{3,}/gu, text).reduce(
    (sum, [run]) => sum + run.length,
    0,
  );
  return odd >= 8 && odd > text.replace(/[^a-z]+/gi, "").length;
}
