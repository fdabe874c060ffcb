import type { Span } from "../../text/spans.js";
import { has, isAdjective, isMark, isNoun, type Token } from "../../text/tokens.js";
import type { AssertedMention, Letter, TokenPosition } from "../letter.js";

/** In tokens. No walk goes further, which keeps the work linear on a text without punctuation. */
export const REACH = 30;

export function isEvent(token: Token | undefined): boolean {
  return has(token, "biopsy", "tumor-therapy", "therapy", "course", "later-state", "examination", "disease");
}

/** A noun or an acronym that is on no list: it may name another disease or a treatment. */
export function isStrange(token: Token): boolean {
  if (token.kind !== "word" || token.roles.size > 0 || token.glued) return false;
  return (isNoun(token) && !isAdjective(token)) || /^(?![IVX]+[ABC]?$)\p{Lu}{3,}$/u.test(token.text);
}

/** Likewise, but however short: `Hep`, `aHT`. Single letters and Roman numerals are stages. */
export function isUnknownName(token: Token): boolean {
  const isName = /\p{Lu}/u.test(token.text) && !/^(?:[IVX]+[A-Ca-c]?|.)$/.test(token.text);
  return token.kind === "word" && token.roles.size === 0 && isName && !isAdjective(token);
}

/** The index of the bracket that a closing one belongs to, or its own if there is none. */
export function openingOf(tokens: Token[], closing: number): number {
  let depth = 0;
  for (let at = closing; at >= Math.max(0, closing - REACH); at--) {
    if (isMark(tokens[at], ")]")) depth++;
    else if (isMark(tokens[at], "([") && --depth === 0) return at;
  }
  return closing;
}

export function tokensBefore({ sentence, at }: TokenPosition, count = REACH): Token[] {
  return sentence.tokens.slice(Math.max(0, at - count), at);
}

export function tokensAfter({ sentence, at }: TokenPosition, count = REACH): Token[] {
  return sentence.tokens.slice(at + 1, at + 1 + count);
}

/** What stands on either side of a mention's whole wording, the nearest first. */
export function tokensOutside(mention: TokenPosition & Span): { before: Token[]; after: Token[] } {
  return {
    before: tokensBefore(mention)
      .filter(({ end }) => end <= mention.start)
      .reverse(),
    after: tokensAfter(mention).filter(({ start }) => start >= mention.end),
  };
}

/** The tokens up to the first that passes the test. */
export function until(tokens: Token[], test: (token: Token) => boolean): Token[] {
  const end = tokens.findIndex(test);
  return end < 0 ? tokens : tokens.slice(0, end);
}

export function mentionsIn({ mentionAt }: Letter, tokens: Token[]): AssertedMention[] {
  return tokens.map((token) => mentionAt.get(token)).filter((mention) => mention !== undefined);
}

/** Not in a letterhead's margin or in the family history. */
export function isOfPatient({ sentence: { section } }: Pick<TokenPosition, "sentence">): boolean {
  return section?.kind !== "margin" && section?.kind !== "family-history";
}
