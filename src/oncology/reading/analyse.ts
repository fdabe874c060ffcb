import { fold } from "../../text/spelling.js";
import type { Senses } from "../lexicon/senses.js";
import type { Terms } from "../lexicon/terms.js";
import { descend, type Trie } from "../lexicon/trie.js";
import { type Part, segment } from "./segment.js";

/** A part of a word, with the terms that begin with it. */
export interface Analysis {
  part: Part;
  terms: Trie<Senses> | undefined;
}

export function analyse(raw: string, lexicon: Terms): Analysis[] {
  return partsOf(raw, lexicon).map((part) => ({
    part,
    terms: part.match === "none" ? undefined : descend(lexicon.terms, part.stem),
  }));
}

function partsOf(raw: string, lexicon: Terms): Part[] {
  // `Prostataca` and `BlasenTU`, but not `hepatica`.
  const [, site, short] = /^(.{4,})((?<!i)ca|Ca|CA|TU|Tu)$/.exec(raw) ?? [];
  if (site && short) {
    const parts = segment(fold(site), lexicon);
    if (parts.every((part) => part.match === "exact")) return [...parts, ...segment(fold(short), lexicon)];
  }
  // A footnote mark or a year may be stuck to a word.
  return segment(fold(raw.replace(/(?<=\p{L}{6})\d{1,4}$/u, "")), lexicon);
}
