import type { Span } from "../../documents/document.js";
import { fold } from "../../german/spelling.js";
import type { Senses, Use } from "../lexicon/senses.js";
import { descend, type Trie } from "../lexicon/trie.js";
import type { Lexicon } from "../lexicon.js";
import { expand } from "./abbreviations.js";
import { LONGEST_WORD, type Part, segment } from "./segment.js";
import { type Gap, type Token, tokenize } from "./tokens.js";

/** A term of the lexicon, or letters that are none, within a word. */
export interface Piece extends Part {
  senses: Senses;
  /** Folded, with typos mended. */
  text: string;
  /** Written onto the piece before it, with no hyphen or space. */
  fused: boolean;
}

/** A word with all that hangs on it by hyphens, or the several words of one term. */
export interface Word extends Span {
  gap: Gap;
  startsLine: boolean;
  elliptic: boolean;
  /** The first token as written. */
  raw: string;
  pieces: Piece[];
}

const CACHE_SIZE = 50_000;
const LONGEST_CHAIN = 24;
const NO_SENSES: Senses = {};
const WITHIN_TERM: ReadonlySet<Gap> = new Set(["space", "hyphen", "line", "slash"]);

interface Placed {
  part: Part;
  token: Token;
  /** In its token. */
  first: boolean;
  fused: boolean;
}

/** The text up to `diagnosisEnd` is known to be a diagnosis. */
export function readWords(text: string, lexicon: Lexicon, diagnosisEnd = 0): Word[] {
  const stream: Placed[] = [];
  for (const token of tokenize(text)) {
    const abbreviation = expand(token, text, lexicon, token.start < diagnosisEnd);
    for (const [position, word] of (abbreviation?.meaning.split(/[ -]/) ?? [token.raw]).entries()) {
      for (const [index, found] of partsOf(word, lexicon).entries()) {
        const part: Part = abbreviation?.doubtful ? { ...found, match: "guess" } : found;
        stream.push({ part, token, first: position + index === 0, fused: index > 0 });
      }
    }
  }

  const words: Word[] = [];
  for (let index = 0; index < stream.length; ) {
    const { senses, length } = longestTerm(stream, index, lexicon.terms);
    const placed = stream.slice(index, index + length);
    const [{ token, first, fused }, last] = [placed[0] as Placed, placed.at(-1) as Placed];
    const piece: Piece = {
      stem: length === 1 ? last.part.stem : placed.map(({ part }) => part.stem).join(" "),
      text: placed.reduce((text, { part, fused }) => text + (fused || !text ? "" : " ") + part.text, ""),
      ending: last.part.ending,
      match: (placed.find(({ part }) => part.match !== "exact") ?? last).part.match,
      senses,
      fused,
    };
    const word = words.at(-1);
    if (word && (!first || (token.gap === "hyphen" && word.pieces.length < LONGEST_CHAIN))) {
      word.pieces.push(piece);
      word.end = last.token.end;
      word.elliptic = last.token.elliptic;
    } else {
      const { start, gap, startsLine, raw } = token;
      words.push({ start, end: last.token.end, gap, startsLine, elliptic: last.token.elliptic, raw, pieces: [piece] });
    }
    index += length;
  }
  return words;
}

export function has(word: Word | undefined, use: Use): boolean {
  return word?.pieces.some((piece) => piece.senses.use === use) ?? false;
}

/** The words as the lexicon read them: folded, typos mended and abbreviations spelt out. */
export function spelling(words: Word[]): string {
  return words.map(({ pieces }) => pieces.map(({ text, fused }) => (fused ? text : ` ${text}`)).join("")).join("");
}

function longestTerm(stream: Placed[], start: number, terms: Trie<Senses>): { senses: Senses; length: number } {
  let longest = { senses: NO_SENSES, length: 1 };
  let node: Trie<Senses> | undefined = terms;
  let spaced = false;
  for (let index = start; node; index++) {
    const placed = stream[index];
    if (!placed || placed.part.match === "none") break;
    if (index > start && placed.first && !WITHIN_TERM.has(placed.token.gap)) break;
    node = descend(node, placed.part.stem);
    spaced ||= index > start && placed.first && placed.token.gap !== "hyphen";
    if (node?.value && (node.value.spaced || !spaced)) longest = { senses: node.value, length: index - start + 1 };
  }
  return longest;
}

function partsOf(raw: string, lexicon: Lexicon): Part[] {
  let parts = lexicon.analyses.get(raw);
  if (!parts) {
    parts = analyse(raw, lexicon);
    if (lexicon.analyses.size >= CACHE_SIZE) lexicon.analyses.clear();
    if (raw.length <= LONGEST_WORD) lexicon.analyses.set(raw, parts);
  }
  return parts;
}

function analyse(raw: string, lexicon: Lexicon): Part[] {
  // `Prostataca` and `BlasenTU`, but not `hepatica`.
  const [, site, short] = /^(.{4,})((?<!i)ca|Ca|CA|TU|Tu)$/.exec(raw) ?? [];
  if (site && short) {
    const parts = segment(fold(site), lexicon);
    if (parts.every((part) => part.match === "exact")) return [...parts, ...segment(fold(short), lexicon)];
  }
  // A footnote mark or a year may be stuck to a word.
  return segment(fold(raw.replace(/(?<=\p{L}{6})\d{1,4}$/u, "")), lexicon);
}
