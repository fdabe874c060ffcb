import type { Span } from "../documents/document.js";
import type { Catalog } from "./catalog/catalog.js";
import { withCatalog } from "./catalog/catalog-mentions.js";
import { codePhrase } from "./coding/code-phrase.js";
import { ownLine } from "./coding/own-line.js";
import { defaultLexicon, type Lexicon } from "./lexicon.js";
import type { Mention } from "./mention.js";
import { findCandidates } from "./reading/candidates.js";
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
  const mentions = candidates.map(({ index, head, phrase }, position): Mention => {
    const { start, end } = words[index] as Word;
    return {
      ...withClosingBracket(text, (words[phrase.first] as Word).start, (words[phrase.last] as Word).end),
      head: { start, end },
      ...codePhrase(head, phrase, ownLine(candidates, position, words, text), lexicon),
    };
  });
  return options.catalog ? withCatalog(mentions, words, text, options.catalog, lexicon) : mentions;
}

function withClosingBracket(text: string, start: number, end: number): Span {
  const closes = text.charAt(end) === ")" && text.slice(start, end).includes("(");
  return { start, end: closes ? end + 1 : end };
}
