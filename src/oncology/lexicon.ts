import { oncePerWord } from "../text/remember.js";
import { type Rules, readRules } from "./lexicon/rules.js";
import { readTerms, type Terms } from "./lexicon/terms.js";
import { type Analysis, analyse } from "./reading/analyse.js";

export interface Lexicon extends Terms, Rules {
  /** Takes a word apart, as it is written. */
  analyse(raw: string): Analysis[];
}

let shipped: Lexicon | undefined;

export function defaultLexicon(): Lexicon {
  shipped ??= lexiconWithout(() => false);
  return shipped;
}

/** The lexicon less some of its entities, sites and abbreviations. `drop` sees each as the lists spell it. */
export function lexiconWithout(drop: (term: string) => boolean): Lexicon {
  const terms = readTerms(drop);
  return { ...terms, ...readRules(drop), analyse: oncePerWord((raw) => analyse(raw, terms)) };
}
