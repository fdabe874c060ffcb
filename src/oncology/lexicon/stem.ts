import { fold } from "../../text/spelling.js";

export const SHORTEST_STEM = 4;

export function wordsOf(term: string): string[] {
  return fold(term).match(/[\p{L}\d]+!?/gu) ?? [];
}

/** The word without its ending, so that `Niere` also finds `Nieren`. `Testis!` keeps its ending. */
export function stemOf(word: string): string {
  if (word.endsWith("!")) return word.slice(0, -1);
  const stem = word.replace(/(um|us|is|[aei])$/, "");
  return stem.length >= SHORTEST_STEM ? stem : word;
}

/** Folded words with single spaces between them: the form that `anyOf` searches. */
export function plainWords(text: string): string {
  return (fold(text).match(/[\p{L}\d]+/gu) ?? []).join(" ");
}

/** Finds any of these terms in `plainWords`, also inside compounds. Words of up to three letters must stand alone. */
export function anyOf(terms: string[]): RegExp | null {
  const patterns = terms.map((term) => {
    const words = plainWords(term).split(" ");
    const edge = (word = ""): string => (word.length < SHORTEST_STEM ? "\\b" : "");
    // `^Hand` must begin a word, however long it is.
    return (term.startsWith("^") ? "\\b" : edge(words[0])) + words.join("(?:e[mnrs]?)? ?") + edge(words.at(-1));
  });
  return patterns.length > 0 ? new RegExp(patterns.join("|")) : null;
}
