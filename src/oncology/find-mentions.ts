import type { Span } from "../text/spans.js";
import type { Catalog } from "./catalog/catalog.js";
import { withCatalog } from "./catalog/catalog-mentions.js";
import { codePhrase } from "./coding/code-phrase.js";
import { ownLine } from "./coding/own-line.js";
import { joinSubtypes } from "./coding/subtypes.js";
import { defaultLexicon, type Lexicon } from "./lexicon.js";
import type { Mention } from "./mention.js";
import { findCandidates } from "./reading/candidates.js";
import { isSplitCompound } from "./reading/phrase.js";
import { readWords, type Word } from "./reading/words.js";

export interface CodingOptions {
  catalog?: Catalog | undefined;
  lexicon?: Lexicon | undefined;
}

/** Every wording that names a tumor, in text order, whether it is affirmed, suspected or denied. */
export function findMentions(text: string, options: CodingOptions = {}): Mention[] {
  const lexicon = options.lexicon ?? defaultLexicon();
  const words = readWords(text, lexicon);
  const candidates = findCandidates(words, text, lexicon);
  const named = candidates.map(({ index, head, phrase }, position): Mention => {
    const { start } = words[index > phrase.first && isSplitCompound(words, index - 1) ? index - 1 : index] as Word;
    const { end } = words[index] as Word;
    const span = balanced(text, (words[phrase.first] as Word).start, end, (words[phrase.last] as Word).end);
    const { kind, coding } = codePhrase(head, phrase, ownLine(candidates, position, words, text), lexicon);
    return { start: span.start, end: span.end, head: { start, end }, kind, coding };
  });
  const mentions = joinSubtypes(named, text);
  return options.catalog ? withCatalog(mentions, words, text, options.catalog, lexicon) : mentions;
}

/** A bracket that opens after the head is taken whole, or left out. */
function balanced(text: string, start: number, headEnd: number, end: number): Span {
  const open = /(?<!\s)\s*\([^()]*$/.exec(text.slice(headEnd, end));
  if (!open) return { start, end };
  const closing = /^\.?\)/.exec(text.slice(end, end + 2));
  return { start, end: closing ? end + closing[0].length : headEnd + open.index };
}
