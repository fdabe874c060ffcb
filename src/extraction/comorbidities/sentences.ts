import { flatMap } from "../../text/flat-map.js";
import type { Reading } from "../../text/reading.js";
import { findSentences, type Sentence } from "../../text/sentences.js";
import { spanAround } from "../../text/spans.js";
import { split } from "../../text/split.js";
import { withoutUnticked } from "../../text/ticks.js";
import { has, isAdjective, isLowerCase, isMark, type Token, tokenize } from "../../text/tokens.js";
import { letterDates } from "../letter.js";
import { adjectiveFrom, termAt } from "./lexicon.js";

/** The letter's sentences, with tokens of their own, in which no tumor is marked. */
export function sentencesOf(reading: Reading): Sentence[] {
  const { sections } = reading;
  const text = withoutUnticked(reading.text);
  // In `E11.90`, a date's pattern could take the digits.
  const dates = letterDates({ ...reading, text }).events.filter(({ start }) => !/[A-Z]/.test(text.charAt(start - 1)));
  const claims = dates.map(({ start, end }) => ({ kind: "date" as const, start, end }));
  const tokens = flatMap(tokenize(text, claims), (token) => inWords(token, text));
  for (const [at, token] of tokens.entries()) {
    if (text[token.end] !== "." || token.kind !== "word") continue;
    // Among the diagnoses any adjective may be cut short, and the full stop of "V.a. diabet. Nephropathie" ends nothing.
    const mayBeCut = token.roles.size === 0 && isLowerCase(token) && !isAdjective(token);
    const adjective = cutAdjective(token, tokens.slice(at + 1, at + 1 + LONGEST_NAME), text);
    if (adjective) token.text = adjective;
    if (token.roles.size === 0 && (adjective || (mayBeCut && spanAround(sections, token)?.kind === "diagnosis")))
      token.roles = new Set(["abbreviation"]);
  }
  return findSentences(text, tokens, sections);
}

/** In tokens. */
const [LONGEST_PIECE, LONGEST_NAME] = [300, 4];

/** The whole word, where the lexicon's adjective is cut short before a disease in its line: `vask. Demenz`. */
function cutAdjective(token: Token, following: Token[], text: string): string | undefined {
  const words = following.filter((one) => !isMark(one, "."));
  const adjective = isAdjective(token) ? undefined : adjectiveFrom(token.text);
  if (!adjective || !words[0] || text.slice(token.end, words[0].start).includes("\n")) return undefined;
  const isPart = (termAt([{ ...token, text: adjective }, ...words], 0)?.length ?? 0) > 1;
  return isPart || termAt(words, 0) || (isAdjective(words[0]) && termAt(words, 1)) ? adjective : undefined;
}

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
