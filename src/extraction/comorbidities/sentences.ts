import { flatMap } from "../../text/flat-map.js";
import type { Reading } from "../../text/reading.js";
import { findSentences, type Sentence } from "../../text/sentences.js";
import { spanAround } from "../../text/spans.js";
import { split } from "../../text/split.js";
import { withoutUnticked } from "../../text/ticks.js";
import { has, isAdjective, isLowerCase, isMark, type Token, tokenize } from "../../text/tokens.js";
import { letterDates } from "../letter.js";

/** The letter's sentences, with tokens of their own, in which no tumor is marked. */
export function sentencesOf(reading: Reading): Sentence[] {
  const { sections } = reading;
  const text = withoutUnticked(reading.text);
  // In `E11.90`, a date's pattern could take the digits.
  const dates = letterDates({ ...reading, text }).events.filter(({ start }) => !/[A-Z]/.test(text.charAt(start - 1)));
  const claims = dates.map(({ start, end }) => ({ kind: "date" as const, start, end }));
  const tokens = flatMap(tokenize(text, claims), (token) => inWords(token, text));
  for (const token of tokens) {
    // Among the diagnoses any adjective may be cut short, and the full stop of "V.a. diabet. Nephropathie" ends nothing.
    const isCutShort = text[token.end] === "." && token.roles.size === 0 && isLowerCase(token) && !isAdjective(token);
    if (isCutShort && spanAround(sections, token)?.kind === "diagnosis") token.roles = new Set(["abbreviation"]);
  }
  return findSentences(text, tokens, sections);
}

/** In tokens. */
const LONGEST_PIECE = 300;

/** Within a sentence each name is compared with every other, so a text without full stops is read in pieces. */
export function piecesOf(sentence: Sentence): Sentence[] {
  const pieces: Sentence[] = [];
  for (let from = 0; from < sentence.tokens.length; ) {
    const most = sentence.tokens.slice(from, from + LONGEST_PIECE);
    const comma = most.length < LONGEST_PIECE ? -1 : most.findLastIndex((token) => isMark(token, ","));
    const tokens = comma < 0 ? most : most.slice(0, comma + 1);
    pieces.push({ ...sentence, tokens });
    from += tokens.length;
  }
  return pieces;
}

/** The cues make one token of some diseases, such as `M. Parkinson`, while the lexicon reads word by word. */
function inWords(token: Token, text: string): Token[] {
  if (!has(token, "disease")) return [token];
  const words = split(text.slice(token.start, token.end)).filter(({ kind }) => kind !== "mark");
  if (words.length < 2) return [token];
  return words.map((word) => ({ ...token, ...word, start: token.start + word.start, end: token.start + word.end }));
}
