import { plainWords } from "../lexicon/stem.js";
import type { Catalog, Wording } from "./catalog.js";
import { indexTrigrams, nearest, type TrigramIndex } from "./trigrams.js";

export interface SimilarWording extends Wording {
  /** From 0 to 1. */
  similarity: number;
}

type KeyOf = (text: string) => string;
type Search = (catalog: Catalog, wording: string, count: number) => SimilarWording[];

const GENERAL_WORDS =
  /\b(?:(?:bosartig|gutartig|unsicher|malign|benign|nichtmelanomartig|ein|d)(?:e[mnrs]?)?|in situ|[ia][mn]|a n c|und|o n a)\b|neubildung|carcinoma?|crebs|malignom|tumor/g;

/** The `count` wordings of the catalogue that are most like this one, the closest first. */
export const similarWordings: Search = searchBy(plainWords);

/** The same, but blind to general words: `Krebs der Zunge` finds `Gutartige Neubildung der Zunge`. */
export const sameSubjects: Search = searchBy(subjectOf);

/** The wordings that hold these words, whatever else they say. */
export const wordingsWith: Search = searchBy(subjectOf, 0.15);

const indexes = new WeakMap<Catalog, Map<KeyOf, TrigramIndex>>();

function subjectOf(text: string): string {
  return plainWords(text)
    .replace(GENERAL_WORDS, " ")
    .replace(/(?<=\w{4})(e[mnrs]?|s)\b/g, "")
    .replace(/ +/g, " ")
    .trim();
}

function searchBy(keyOf: KeyOf, lengthPenalty = 0.5): Search {
  return (catalog, wording, count) => {
    const built = indexes.get(catalog) ?? new Map<KeyOf, TrigramIndex>();
    const index = built.get(keyOf) ?? indexTrigrams(catalog.wordings.map(({ text }) => keyOf(text)));
    indexes.set(catalog, built.set(keyOf, index));
    return nearest(index, keyOf(wording), count, lengthPenalty).map(({ row, similarity }) => ({
      ...(catalog.wordings[row] as Wording),
      similarity,
    }));
  };
}
