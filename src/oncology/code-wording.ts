import { advise, validIn } from "./catalog/advice.js";
import { readWording } from "./coding/wording.js";
import type { CodingOptions } from "./find-mentions.js";
import { defaultLexicon } from "./lexicon.js";
import type { Coding } from "./mention.js";

export interface WordingOptions extends CodingOptions {
  /** The rest of the diagnosis entry. It may supply the site, a subsite or the behaviour. */
  context?: string | undefined;
}

/** In characters. No diagnosis entry is longer, and the work grows with the square of the length. */
const LONGEST = 3000;

/** The code of a stand-alone diagnosis; null if it names no tumor. */
export function codeWording(wording: string, options: WordingOptions = {}): Coding | null {
  const { catalog, context = "", lexicon = defaultLexicon() } = options;
  const text = wording.slice(0, LONGEST);
  const { coding } = readWording(text, context.slice(0, LONGEST), lexicon);
  if (!catalog) return coding;
  const advised = advise(text, coding, catalog, lexicon);
  return advised && validIn(catalog, advised);
}
