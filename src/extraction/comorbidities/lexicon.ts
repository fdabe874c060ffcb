// Finds the diseases of `data/comorbidities/diseases.tsv`, which explains its notation.
import { group } from "d3-array";
import { toIcd10 } from "../../fields/comorbidity.js";
import type { Wording } from "../../oncology/catalog/catalog.js";
import { anyOf } from "../../oncology/lexicon/stem.js";
import { isNearMiss } from "../../text/near-miss.js";
import { oncePerWord } from "../../text/remember.js";
import { split } from "../../text/split.js";
import { isLowerCase, isNoun, isSmallWord, type Token } from "../../text/tokens.js";
import { cell, isDoubtful, list, type Row, readTable } from "../../text/word-list.js";
import { evenWord, isAbbreviation, stem, withoutEnding } from "./stems.js";
import { isWord } from "./vocabulary.js";

export interface Sense {
  /** Null for words that name no disease by themselves. */
  code: string | null;
  /** It counts only where the letter lists it or calls it known. */
  isWeak: boolean;
}

export interface Disease extends Sense {
  /** The first whose words stand near it takes its place. */
  kinds: (Sense & { near: RegExp | null; ifPast: boolean })[];
}

export interface Term {
  disease: Disease;
  isWeak: boolean;
}

export interface TermMatch extends Term {
  /** In tokens. */
  length: number;
  /** `compound`: the term is only the end of the word. */
  fit: "whole" | "compound" | "misspelt";
}

interface Lexicon {
  terms: Map<string, Term>;
  /** The terms that may end a compound. */
  endings: Map<string, Term>;
  /** The long words, by their first letter. */
  long: Map<string | undefined, string[]>;
  wordings: Wording[];
  /** The words that are written small, the longest first. */
  adjectives: string[];
}

const LONGEST_TERM = 6;
/** In letters of a stem. Shorter words end too many others, and differ from too many by one letter. */
const [SHORTEST_ENDING, SHORTEST_MISSPELT] = [7, 9];
const SHORTEST_CUT = 4;
const PAST = "PAST";

let loaded: Lexicon | undefined;

function lexicon(): Lexicon {
  loaded ??= load();
  return loaded;
}

function senseOf(row: Row): Sense {
  const written = cell(row, 0).replace(/^\+ ?|\?$/g, "");
  const code = toIcd10(written);
  if (code || written === "" || written === "-") return { code, isWeak: isDoubtful(row, 0) };
  throw new Error(`${row.where}: "${written}" is no code. Write one such as I10.90, or - for none.`);
}

/** Written apart or as one word; an abbreviation only in its own capitals. */
function keysOf(words: string[]): string[] {
  return [words.map(stem).join(" "), withoutEnding(words.map(evenWord).join(""))];
}

function load(): Lexicon {
  const [terms, endings, wordings] = [new Map<string, Term>(), new Map<string, Term>(), [] as Wording[]];
  const adjectives = new Set<string>();
  let disease: Disease | undefined;
  for (const row of readTable("comorbidities/diseases")) {
    const written = list(row, 1);
    for (const word of written.join(" ").match(/(?<!\p{L})\p{Ll}+/gu) ?? []) adjectives.add(word);
    if (cell(row, 0).startsWith("+")) {
      const near = anyOf(written.filter((word) => word !== PAST));
      disease?.kinds.push({ ...senseOf(row), near, ifPast: written.includes(PAST) });
      continue;
    }
    disease = { ...senseOf(row), kinds: [] };
    for (const wording of written) {
      const term = { disease, isWeak: wording.endsWith("?") };
      const words = split(wording).flatMap(({ kind, text }) => (kind === "mark" ? [] : text));
      const [first = ""] = words;
      const isShort = words.length === 1 && (isAbbreviation(first) || wording.startsWith("="));
      for (const key of isShort ? [`=${first}`] : keysOf(words)) terms.set(key, term);
      const key = keysOf(words)[1] ?? "";
      if (!isShort && (wording.startsWith("*") || key.length >= SHORTEST_ENDING)) endings.set(key, term);
      if (!isShort && disease.code) wordings.push({ code: disease.code, text: words.join(" ") });
    }
  }
  const long = [...endings.keys()].filter((key) => key.length >= SHORTEST_MISSPELT);
  return {
    ...{ terms, endings, wordings, long: group(long, (key) => key[0]) },
    adjectives: [...adjectives].sort((a, b) => b.length - a.length),
  };
}

export function lexiconWordings(): Wording[] {
  return lexicon().wordings;
}

/** The term that a word is cut short from, by the compound after it: `Alkohol-` before `Nikotinabusus`. */
export function completed(short: string, compound: string): string | undefined {
  const { terms } = lexicon();
  return Array.from(compound.slice(0, -3), (_, at) => short + compound.slice(at + 1)).find((word) =>
    terms.has(stem(word)),
  );
}

/** The adjective that a word before a full stop may be cut short from: `diab.`, `seropos.`. */
export function adjectiveFrom(short: string): string | undefined {
  const start = short.toLowerCase();
  const all = start.length < SHORTEST_CUT ? [] : lexicon().adjectives.filter((word) => word.startsWith(start));
  return all.every((word) => stem(all[0] as string).startsWith(stem(word))) ? all[0] : undefined;
}

/** The longest term that begins at this token. */
export function termAt(tokens: Token[], at: number): TermMatch | undefined {
  const { terms } = lexicon();
  const first = tokens[at];
  if (first?.kind !== "word" && first?.kind !== "number") return undefined;
  const words: string[] = [];
  let longest: TermMatch | undefined;
  for (const token of tokens.slice(at, at + LONGEST_TERM)) {
    if (token.kind !== "word" && token.kind !== "number") break;
    words.push(token.text);
    const [apart = "", joined = ""] = keysOf(words);
    // "Arm und" and "an Gina" must not become one word, but "Hiatus-Hernie" and "Hiatus Hernie" do.
    const mayJoin = token.glued || (words.every((word) => word.length > 3) && !isSmallWord(first));
    const term = terms.get(apart) ?? (mayJoin ? terms.get(joined) : undefined);
    if (term) longest = { ...term, length: words.length, fit: "whole" };
  }
  const short = terms.get(`=${first.text}`);
  if (short && (longest?.length ?? 1) === 1) return { ...short, length: 1, fit: "whole" };
  // In "diabet. Nephropathie", the first word is an adjective.
  const next = tokens[at + 1];
  if (longest?.length === 1 && isLowerCase(first) && next && isNoun(next)) return undefined;
  if (longest) return longest;
  return isNoun(first) || /^\p{Lu}{7}/u.test(first.text) ? withinWord(first.text)[0] : undefined;
}

const withinWord = oncePerWord((word): TermMatch[] => {
  const { terms, endings, long } = lexicon();
  const even = evenWord(word);
  // "Migräneattacke" is a Migräne.
  const heads = [withoutEnding(even)];
  for (let end = 4; end < even.length - 3; end++) {
    if (isWord(even.slice(end), "tail")) heads.push(withoutEnding(even.slice(0, end)));
  }
  const whole = heads.map((head) => terms.get(head)).find(Boolean);
  if (whole) return [{ ...whole, length: 1, fit: "whole" }];
  for (const head of heads.toReversed()) {
    for (let start = 2; start < head.length; start++) {
      const term = endings.get(head.slice(start));
      if (term) return isWord(head.slice(0, start), "undoing") ? [] : [{ ...term, length: 1, fit: "compound" }];
    }
  }
  const meant = long.get(even[0])?.find((key) => isNearMiss(key, withoutEnding(even)));
  const term = meant && !isWord(word, "procedure") && endings.get(meant);
  return term ? [{ ...term, length: 1, fit: "misspelt" }] : [];
});
