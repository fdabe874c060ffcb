import { flatMap } from "../../text/flat-map.js";
import type { Tissue } from "../lexicon/senses.js";
import { isSite } from "../reading/heads.js";
import { isAdjective, namesSite, speaksOfSpread } from "../reading/phrase.js";
import { has, type Piece, type Word } from "../reading/words.js";
import { category, LYMPH_NODES, type Site, siteOf } from "./site.js";

/** The rest of a diagnosis entry. */
export interface Surroundings {
  /** Its words outside the phrase, those after the phrase first. */
  words: Word[];
  /** The words up to the next mention, where a subtype may stand. */
  tail: Word[];
  /** The entry as written, for its stage. */
  text: string;
  /** The site of a tumor or mass that the entry has already named. */
  earlierSite: Piece[];
}

/** A site for a wording that names none. `sure` is false if a mere mention of an organ had to do. */
export function siteNearby(
  around: Surroundings,
  tissue: Tissue,
  usual: string,
): (Site & { sure: boolean }) | undefined {
  const earlier = siteOf(around.earlierSite, tissue, usual);
  if (earlier) return { ...earlier, sure: true };
  const origin = siteOf(placesIn(originIn(around.words)), tissue, usual);
  if (origin) return { ...origin, sure: true };
  const words = withoutSpread(around.words);
  const implied = flatMap(words, ({ pieces }) => pieces)
    .map(({ senses }) => senses.implies)
    .filter((code) => code !== undefined);
  // Adjectives such as `oral` and `zerebral` are too common to go by.
  const nouns = words.filter((word) => /^\p{Lu}/u.test(word.raw) && !isAdjective(word));
  const place = siteOf(placesIn(nouns), tissue, usual);
  const named = place?.code === LYMPH_NODES || around.words.some(speaksOfSpread) ? undefined : place;
  const [hint] = implied.map((code) => code.replace("?", ""));
  if (hint) {
    const rivals = [...new Set(implied.map(category))].filter((other) => other !== category(hint));
    if (!(named && implied[0]?.endsWith("?"))) return { code: hint, rivals, sure: !implied[0]?.endsWith("?") };
  }
  return named && { ...named, sure: false };
}

/** The clause that says where the tumor arose: `ausgehend vom Magenantrum`, `von der Zunge ausgehend`. */
function originIn(words: Word[]): Word[] {
  const at = words.findIndex(({ raw }) => raw === "ausgehend" || raw === "ausgeht");
  if (at < 0) return [];
  const goesOn = (word: Word | undefined): boolean => word?.gap === "space" && !has(word, "stop");
  let [first, last] = [at, at];
  if (has(words[at + 1], "link")) while (goesOn(words[last + 1])) last++;
  else while (first > 0 && goesOn(words[first])) first--;
  return words.slice(first, last + 1);
}

/** The pieces that could be subsites, short of any talk of metastases or infiltration. */
export function placesIn(words: Word[]): Piece[] {
  const sampled = (word: Word): boolean => word.pieces.some(isSite) && word.pieces.at(-1)?.senses.use === "tail";
  return flatMap(withoutSpread(words), (word) =>
    (namesSite(word) || sampled(word)) && !word.pieces.some(({ senses }) => senses.entity) ? word.pieces : [],
  );
}

/** Drops each clause that speaks of spread. */
function withoutSpread(words: Word[]): Word[] {
  const kept: Word[] = [];
  let clauseStart = 0;
  let isSpread = false;
  for (const word of words) {
    const goesOn = word.gap === "space" || (isSpread && word.gap !== "stop" && namesSite(word));
    if (!goesOn || word.raw === "mit") {
      clauseStart = kept.length;
      isSpread = false;
    }
    isSpread ||= speaksOfSpread(word);
    if (isSpread) kept.length = clauseStart;
    else kept.push(word);
  }
  return kept;
}
