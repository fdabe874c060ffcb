import { flatMap } from "../../text/flat-map.js";
import type { Lexicon } from "../lexicon.js";
import { type Head, headOf, isSite } from "./heads.js";
import { isAdjective, type Phrase, phraseAround } from "./phrase.js";
import { has, readWords, type Word } from "./words.js";

/** A head word with its noun phrase, not yet coded. */
export interface Candidate {
  /** Of the head word. */
  index: number;
  head: Head;
  phrase: Phrase;
}

const MOST_ELLIPSES = 6;
/** In words. A precursor further from its cancer is a mention of its own. */
const LONGEST_LINK = 60;
const ARISING = /(^| )(in|ex|aus|auf dem Boden)( eine[ms])?( (?!und|oder)\p{Ll}+e[mn]){0,3}$/u;

export function findCandidates(words: Word[], text: string, lexicon: Lexicon): Candidate[] {
  const heads = flatMap(words, (_, index) => {
    const head = headOf(words, index, text);
    return head ? [{ index, head }] : [];
  });
  const candidates: Candidate[] = [];
  for (const [position, { index, head }] of heads.entries()) {
    const from = (candidates.at(-1)?.phrase.last ?? -1) + 1;
    const next = heads[position + 1]?.index ?? words.length;
    const phrase = phraseAround(words, index, from, lastBefore(words, next, index));
    const previous = candidates.at(-1);
    if (previous && aroseIn(previous, { index, head, phrase }, words)) {
      const { sites } = previous.phrase;
      if (!sites.some(isSite)) sites.push(...phrase.sites);
      continue;
    }
    candidates.push(...ellipses(words, { index, head, phrase }, from, lexicon), { index, head, phrase });
  }
  return candidates;
}

/** `Adenokarzinom in einem Adenom des Sigmas` is one tumor, at the site of its precursor. */
function aroseIn(cancer: Candidate, precursor: Candidate, words: Word[]): boolean {
  const { kind, behaviour } = cancer.head.senses.entity;
  if (behaviour !== "malignant" || !["entity", "cancer"].includes(kind)) return false;
  if (precursor.head.senses.entity.behaviour !== "benign" || precursor.index - cancer.index > LONGEST_LINK)
    return false;
  const link = words.slice(cancer.index + 1, precursor.index);
  return link.every(({ gap }) => gap !== "stop") && ARISING.test(link.map(({ raw }) => raw).join(" "));
}

/** The last word that the next head leaves: it claims its adjectives, and the `Mamma` of `Lipom, Mamma Ca`. */
function lastBefore(words: Word[], next: number, head: number): number {
  let last = next - 1;
  if (words[next]?.gap === "space" && words[last]?.gap !== "space") return last - 1;
  while (last > head && ["space", "line"].includes(words[last + 1]?.gap ?? "") && isAdjective(words[last] as Word))
    last--;
  return last;
}

/** `Nieren-` in `Nieren- und Blasentumor`, completed with the last stem of the head. */
function ellipses(words: Word[], { index, head, phrase }: Candidate, from: number, lexicon: Lexicon): Candidate[] {
  const found: Candidate[] = [];
  const noun = head.stem.split(" ").at(-1);
  for (let before = phrase.first - 1; before >= from && found.length < MOST_ELLIPSES; before--) {
    const word = words[before] as Word;
    if (has(word, "and") && !word.elliptic) continue;
    if (!word.elliptic) break;
    const completed = `${word.pieces.map(({ text }) => text).join("-")}-${noun}`;
    const [whole] = readWords(completed, lexicon);
    const own = whole && headOf([whole], 0, completed);
    if (!whole || !own || !(word.pieces.some(isSite) || has(word, "histology") || own.stem.includes(" "))) break;
    const sites = word.pieces.some(isSite) ? whole.pieces : [...whole.pieces, ...phrase.sites];
    found.unshift({
      index,
      head: own,
      phrase: { words: [whole], first: before, last: index, sites, furtherSites: [] },
    });
  }
  return found;
}
