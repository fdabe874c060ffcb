import { trigramsOf } from "../oncology/catalog/trigrams.js";
import type { Store } from "../store/store.js";
import { fold } from "../text/spelling.js";
import type { Entry, Query, Retriever } from "./entry.js";
import { indexForNow, rowsWith } from "./stored-index.js";

/** These bound the work, whatever the memory's size. A rare word still finds every entry that has it. */
const [MOST_WORDS, ROWS_A_WORD, COMPARED, STEM, ENDING] = [8, 40, 24, 12, 7];
const LEAST_SIMILARITY = 0.15;

/** The index gives the candidates, and the share of common trigrams ranks them. */
export function byTrigrams(store: Store, entries: Map<number, Entry>): Retriever {
  return {
    add: async ({ id, excerpt }) => indexForNow(store, id, excerpt),
    rank: async (query, mayUse) => {
      const weights = new Map<Entry, number>();
      for (const word of searchWords(query)) {
        const found = rowsWith(store, word, ROWS_A_WORD).flatMap((id) => entries.get(id) ?? []);
        for (const entry of found.filter(mayUse)) {
          weights.set(entry, (weights.get(entry) ?? 0) + 1 / Math.log2(found.length + 1));
        }
      }
      const [likeText, likeNames] = [likeness(query.excerpt), likeness(query.names.join(" "))];
      return [...weights]
        .sort((a, b) => b[1] - a[1])
        .slice(0, COMPARED)
        .map(([entry]) => {
          const names = entry.answers.map(({ wording }) => wording).join(" ");
          return { entry, similarity: likeText(entry.excerpt) + likeNames(names) };
        })
        .filter(({ similarity }) => similarity >= LEAST_SIMILARITY);
    },
  };
}

/** Those of the tumors' names first, then abbreviations and long words. */
function searchWords({ names, excerpt }: Query): string[] {
  const worth = (word: string): number => (/^\p{Lu}{2}/u.test(word) ? STEM : word.length);
  const words = (text: string): string[] => [...(text.match(/\p{L}{3,}/gu) ?? [])].sort((a, b) => worth(b) - worth(a));
  const named = words(names.join(" ")).slice(0, MOST_WORDS / 2);
  // The end of a compound says what kind of tumor it is.
  const all = [...named, ...named.slice(0, 1).map((word) => word.slice(-ENDING)), ...words(excerpt)];
  return [...new Set(all.map((word) => word.slice(0, STEM)))].slice(0, MOST_WORDS);
}

/** Dice's coefficient. */
function likeness(text: string): (other: string) => number {
  const ours = trigramsOf(fold(text));
  return (other) => {
    const theirs = [...trigramsOf(fold(other))];
    return (2 * theirs.filter((trigram) => ours.has(trigram)).length) / (ours.size + theirs.length || 1);
  };
}
