import { oncePerWord } from "../../text/remember.js";
import { cell, choice, isDoubtful, list, type Row, readTable } from "../../text/word-list.js";
import { exactStems } from "../reading/segment.js";
import { BEHAVIOURS, HEAD_KINDS, type Senses, TISSUES, USES } from "./senses.js";
import { stemOf, wordsOf } from "./stem.js";
import { code } from "./table.js";
import { emptyTrie, grow, type Trie } from "./trie.js";

export interface Terms {
  /** The words that terms are made of, without their endings. */
  stems: Trie<string>;
  /** Keyed by a term's stems run together, so that it may be written as one word or as several. */
  terms: Trie<Senses>;
}

const TABLES: Record<string, (row: Row) => Senses> = {
  heads: (row) => ({
    entity: {
      kind: choice(row, 1, HEAD_KINDS),
      behaviour: choice(row, 2, BEHAVIOURS),
      contested: isDoubtful(row, 2),
      tissue: "organ",
      site: "",
      group: cell(row, 3),
    },
  }),
  entities: (row) => ({
    entity: {
      kind: "entity",
      behaviour: choice(row, 1, BEHAVIOURS),
      contested: isDoubtful(row, 1),
      tissue: choice(row, 2, TISSUES),
      site: code(row, 3),
      group: cell(row, 4),
    },
  }),
  organs: (row) => ({
    organ: { code: code(row, 1).replace("?", ""), vague: isDoubtful(row, 1), yieldsTo: list(row, 2) },
  }),
  regions: (row) => ({ region: { organ: code(row, 1), skin: code(row, 2), soft: code(row, 3), bone: code(row, 4) } }),
  subsites: (row) => ({ subsites: list(row, 1) }),
  "site-hints": (row) => ({ implies: code(row, 1) }),
  words: (row) => ({ use: choice(row, 1, USES) }),
};

export function readTerms(drop: (term: string) => boolean): Terms {
  const entries = Object.entries(TABLES).flatMap(([table, sensesOf]) =>
    readTable(`lexicon/${table}`).flatMap((row) => {
      const senses = sensesOf(row);
      return list(row, 0)
        .filter((term) => table === "words" || !drop(term))
        .flatMap((term) => (term.endsWith("-Karzinom") ? [term, term.replace(/Karzinom$/, "Ca")] : [term]))
        .map((term) => ({ words: wordsOf(term), senses }));
    }),
  );
  const lexicon: Terms = { stems: emptyTrie(), terms: emptyTrie() };
  const addStem = (word: string): void => {
    const stem = stemOf(word);
    grow(lexicon.stems, stem).value = stem;
  };
  for (const word of entries.flatMap(({ words }) => (words.length === 1 ? words : []))) addStem(word);
  // The `Nieren` of `Nieren-Becken` must not become a stem of its own, or it would hide `Niere`.
  const components = new Set(entries.flatMap(({ words }) => (words.length > 1 ? words : [])));
  for (const word of [...components].sort((a, b) => a.length - b.length)) {
    if (!exactStems(word, lexicon)) addStem(word);
  }

  const stemsOf = oncePerWord((word) => exactStems(word, lexicon) ?? [word]);
  for (const { words, senses } of entries) {
    const stems = words.length === 1 ? words.map(stemOf) : words.flatMap(stemsOf);
    const node = grow(lexicon.terms, stems.join(""));
    // A term keeps its first meaning in each list, except that it can be a subsite of several organs.
    const subsites = [...(node.value?.subsites ?? []), ...(senses.subsites ?? [])];
    node.value = { ...senses, ...node.value };
    if (subsites.length > 0) node.value.subsites = subsites;
    if (words.length > 1) node.value.spaced = true;
  }
  return lexicon;
}
