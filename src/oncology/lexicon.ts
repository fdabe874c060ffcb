import { type Rules, readRules } from "./lexicon/rules.js";
import { readTerms, type Terms } from "./lexicon/terms.js";
import type { Part } from "./reading/segment.js";

export interface Lexicon extends Terms, Rules {
  /** Words already taken apart. */
  analyses: Map<string, Part[]>;
}

let shipped: Lexicon | undefined;

export function defaultLexicon(): Lexicon {
  shipped ??= lexiconWithout(() => false);
  return shipped;
}

/** The lexicon less some of its entities, sites and abbreviations. `drop` sees each as the lists spell it. */
export function lexiconWithout(drop: (term: string) => boolean): Lexicon {
  return { ...readTerms(drop), ...readRules(drop), analyses: new Map() };
}
