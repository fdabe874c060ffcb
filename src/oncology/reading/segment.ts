import { SHORTEST_STEM } from "../lexicon/stem.js";
import type { Terms } from "../lexicon/terms.js";
import { descend, emptyTrie, grow, type Trie } from "../lexicon/trie.js";
import { type Match, matchesWithTypo, swaps } from "./typos.js";

/** A piece of a compound. */
export interface Part {
  /** A stem of the lexicon, or the letters that matched none. */
  stem: string;
  ending: string;
  /** As written, but with a safe typo mended. */
  text: string;
  match: "exact" | "typo" | "guess" | "none";
}

const LONGEST_WORD = 70;
/** From this length on, one wrong letter leaves no doubt which word was meant. */
const SAFE_TYPO_LENGTH = 7;
const SHORTEST_COMPOUND = 10;
const COST = { part: 10, ending: 1, typo: 30, gap: 12, gapLetter: 4 };

const ENDINGS = emptyTrie<string>();
const NOUN_ENDINGS = "n s a as ata i ii o um ums us is ium iums ia orum arum ici ica icum icus alis aris ialis";
const declined = (base: string): string[] => ["", "e", "en", "er", "es", "em"].map((ending) => base + ending);
for (const ending of [...NOUN_ENDINGS.split(" "), ...["", "al", "ial", "ar", "isch", "ig", "in"].flatMap(declined)]) {
  grow(ENDINGS, ending).value = ending;
}

/** Takes a folded word apart: exactly if possible, else with a typo, else around the letters that it does not know. */
export function segment(word: string, lexicon: Terms): Part[] {
  const unknown: Part[] = [{ stem: word, ending: "", text: word, match: "none" }];
  if (word.length > LONGEST_WORD) return unknown;
  const parts =
    cheapest(word, lexicon, "exact") ??
    unswapped(word, lexicon) ??
    plausible(cheapest(word, lexicon, "typos"), lexicon);
  return parts ?? cheapest(word, lexicon, "gaps") ?? unknown;
}

/** A swap may straddle two stems of a tumor's name: `Uretekrarzinom`. */
function unswapped(word: string, lexicon: Terms): Part[] | undefined {
  if (word.length < SHORTEST_COMPOUND || !/(om|or|bs)(e[ns]?|s)?$/.test(word)) return undefined;
  for (const swapped of swaps(word)) {
    const parts = cheapest(swapped, lexicon, "exact");
    const last = parts?.at(-1)?.stem ?? "";
    const named = last.length > SHORTEST_STEM && descend(lexicon.terms, last)?.value?.entity;
    if (named) return parts?.map((part) => ({ ...part, match: "typo" }));
  }
  return undefined;
}

/** Short stems and a typo can spell almost anything: `Medizinische` holds no `Kinn`. A tumor's name vouches for it. */
function plausible(parts: Part[] | undefined, lexicon: Terms): Part[] | undefined {
  if (!parts || parts.length === 1 || parts.every(({ match }) => match !== "guess")) return parts;
  return parts.some(({ stem }) => descend(lexicon.terms, stem)?.value?.entity) ? parts : undefined;
}

export function exactStems(word: string, lexicon: Terms): string[] | undefined {
  return cheapest(word, lexicon, "exact")?.map(({ stem }) => stem);
}

type Mode = "exact" | "typos" | "gaps";

interface Path {
  cost: number;
  parts: Part[];
}

function cheapest(word: string, lexicon: Terms, mode: Mode): Part[] | undefined {
  const best: (Path | undefined)[] = [{ cost: 0, parts: [] }];
  for (let start = 0; start < word.length; start++) {
    const path = best[start];
    if (!path) continue;
    const reach = (end: number, cost: number, part: Part): void => {
      if (path.cost + cost < (best[end]?.cost ?? Infinity)) {
        best[end] = { cost: path.cost + cost, parts: [...path.parts, part] };
      }
    };
    const take = ({ value: stem, end }: Match, cost: number, match: Part["match"]): void => {
      for (const ending of matches(ENDINGS, word, end)) {
        const fits = stem.length >= SHORTEST_STEM || shortStemFits(stem, ending.value, word, mode);
        if (!fits) continue;
        const text = match === "typo" ? stem + ending.value : word.slice(start, ending.end);
        reach(ending.end, cost + COST.ending * ending.value.length, { stem, ending: ending.value, text, match });
      }
    };

    for (const match of stemsAt(word, start, lexicon.stems)) {
      if (mode !== "gaps" || start === 0 || standsOut(match.value, lexicon)) take(match, COST.part, "exact");
    }
    if (mode === "typos" && path.parts.every((part) => part.match === "exact")) {
      const guesses = matchesWithTypo(word, start, lexicon.stems).filter(({ value }) =>
        isWorthGuessing(value, lexicon),
      );
      for (const guess of guesses) {
        const rivalled = guesses.some((other) => other.end === guess.end && differ(other.value, guess.value, lexicon));
        take(guess, COST.typo, guess.value.length >= SAFE_TYPO_LENGTH && !rivalled ? "typo" : "guess");
      }
    }
    if (mode === "gaps" && path.parts.at(-1)?.match !== "none") {
      for (let end = start + 1; end <= word.length; end++) {
        const text = word.slice(start, end);
        reach(end, COST.gap + COST.gapLetter * text.length, { stem: text, ending: "", text, match: "none" });
      }
    }
  }
  return best[word.length]?.parts;
}

/** `Ohr` and `Lid` may be part of a compound whose other parts are all known; `B` and `in` may not. */
function shortStemFits(stem: string, ending: string, word: string, mode: Mode): boolean {
  if (stem === word) return true;
  return stem.length === 3 && mode === "exact" && /^(e[mnrs]?|s|)$/.test(ending);
}

/** Among unknown letters a short stem is chance: `Verletzung` holds no `Zunge`. */
function standsOut(stem: string, lexicon: Terms): boolean {
  return stem.length > SHORTEST_STEM || descend(lexicon.terms, stem)?.value?.entity !== undefined;
}

function isWorthGuessing(stem: string, lexicon: Terms): boolean {
  const senses = descend(lexicon.terms, stem)?.value;
  if (!senses) return stem.length >= SAFE_TYPO_LENGTH;
  return senses.entity?.kind !== "mass" && senses.entity?.kind !== "bare" && senses.use !== "stop";
}

function differ(first: string, second: string, lexicon: Terms): boolean {
  const [a, b] = [first, second].map((stem) => descend(lexicon.terms, stem)?.value);
  return a?.organ?.code !== b?.organ?.code || a?.entity?.behaviour !== b?.entity?.behaviour;
}

function stemsAt(word: string, start: number, stems: Trie<string>): Match[] {
  // Folding reads `oe` as an umlaut, and so takes the `e` from the second stem of `Myoepitheliom`.
  const afterE = start > 0 && "aou".includes(word.charAt(start - 1)) ? stems.next.get("e") : undefined;
  return [...matches(stems, word, start), ...(afterE ? matches(afterE, word, start) : [])];
}

function matches(root: Trie<string>, word: string, start: number): Match[] {
  const found: Match[] = [];
  let node: Trie<string> | undefined = root;
  for (let end = start; node; node = node.next.get(word.charAt(end++))) {
    if (node.value !== undefined) found.push({ value: node.value, end });
  }
  return found;
}
