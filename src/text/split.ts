import { matchesOf } from "./matches.js";
import { onceInARow } from "./remember.js";
import type { Span } from "./spans.js";
import { LONGEST_RUN } from "./spelling.js";

/** A word, a number or a punctuation mark. */
export interface Unit extends Span {
  kind: "word" | "number" | "mark";
  text: string;
}

/** After a hyphen, these show that a compound was cut short and not wrapped: `Nieren- und Blasentumor`. */
export const CONJUNCTION = String.raw`(?:und|oder|bzw|sowie|u)\b`;
const LETTERS = String.raw`\p{L}[\p{L}\p{M}\u00AD]{0,${LONGEST_RUN}}`;
const WRAP = String.raw`(?<=(?:\p{Ll}\p{M}?){2}\u00AD?)(?:[\p{Pd}\u00AD]|(?<=\u00AD))[^\S\r\n]{0,3}\r?[\r\n][^\S\r\n]{0,20}(?!${CONJUNCTION})(?=\p{Ll}[\p{Ll}\p{M}])`;
const UNIT = new RegExp(
  String.raw`(${LETTERS}(?:${WRAP}${LETTERS}){0,2})|(\d+(?:[.,]\d+)?)|[.,;:!?()[\]/]|(?<=\s)[-–—→](?=[\s>])`,
  "gu",
);

/** The one splitting of a text, from which the tokens and the lexicon's words are built. A wrapped word is one word. */
export function split(text: string): readonly Unit[] {
  return text.length > LONGEST_WORDING ? splitDocument(text) : findUnits(text);
}

/** In characters. A document is split by several steps, and the wordings that they look at between must not displace it. */
const LONGEST_WORDING = 60;
const splitDocument = onceInARow(findUnits);

function findUnits(text: string): Unit[] {
  return matchesOf(UNIT, text).map((match) => ({
    kind: match[1] ? "word" : match[2] ? "number" : "mark",
    start: match.index,
    end: match.index + match[0].length,
    text: match[0],
  }));
}

/** A word without its line wraps, and with each umlaut as one letter however the file encodes it. */
export function unwrapped(word: string): string {
  return /[\r\n]|[\u0300-\u036F]/.test(word) ? word.replace(/[\p{Pd}\s]/gu, "").normalize("NFC") : word;
}
