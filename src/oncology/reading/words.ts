import type { Span } from "../../text/spans.js";
import type { Senses, Use } from "../lexicon/senses.js";
import { descend } from "../lexicon/trie.js";
import type { Lexicon } from "../lexicon.js";
import { expand } from "./abbreviations.js";
import type { Analysis } from "./analyse.js";
import type { Part } from "./segment.js";
import { type Separator, type WrittenWord, writtenWords } from "./written-words.js";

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
  gap: Separator;
  startsLine: boolean;
  elliptic: boolean;
  /** The first token as written. */
  raw: string;
  pieces: Piece[];
}

const LONGEST_CHAIN = 24;
const NO_SENSES: Senses = {};
const WITHIN_TERM: ReadonlySet<Separator> = new Set(["space", "hyphen", "line", "slash"]);

interface Placed extends Analysis {
  token: WrittenWord;
  /** In its token. */
  first: boolean;
  fused: boolean;
}

/** The text up to `diagnosisEnd` is known to be a diagnosis. */
export function readWords(text: string, lexicon: Lexicon, diagnosisEnd = 0): Word[] {
  const stream = placeParts(text, lexicon, diagnosisEnd);
  const words: Word[] = [];
  for (let index = 0; index < stream.length; ) {
    const { senses, length } = longestTerm(stream, index);
    const { token, first, fused, part } = stream[index] as Placed;
    const last = stream[index + length - 1] as Placed;
    const whole = length === 1 ? part : joinParts(stream.slice(index, index + length));
    const piece: Piece = {
      stem: whole.stem,
      text: whole.text,
      ending: whole.ending,
      match: whole.match,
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

function placeParts(text: string, lexicon: Lexicon, diagnosisEnd: number): Placed[] {
  const stream: Placed[] = [];
  for (const token of writtenWords(text)) {
    const abbreviation = expand(token, text, lexicon, token.start < diagnosisEnd);
    let first = true;
    for (const word of abbreviation?.meaning.split(/[ -]/) ?? [token.raw]) {
      let fused = false;
      for (const { part, terms } of lexicon.analyse(word)) {
        stream.push({ part: abbreviation?.doubtful ? { ...part, match: "guess" } : part, terms, token, first, fused });
        first = false;
        fused = true;
      }
    }
  }
  return stream;
}

function joinParts(placed: Placed[]): Part {
  const last = placed.at(-1) as Placed;
  return {
    stem: placed.map(({ part }) => part.stem).join(" "),
    ending: last.part.ending,
    text: placed.reduce((text, { part, fused }) => text + (fused || !text ? "" : " ") + part.text, ""),
    match: (placed.find(({ part }) => part.match !== "exact") ?? last).part.match,
  };
}

export function has(word: Word | undefined, use: Use): boolean {
  return word?.pieces.some((piece) => piece.senses.use === use) ?? false;
}

/** The words as the lexicon read them: folded, typos mended and abbreviations spelt out. */
export function spelling(words: Word[]): string {
  let spelt = "";
  for (const { pieces } of words) for (const { text, fused } of pieces) spelt += fused ? text : ` ${text}`;
  return spelt;
}

function longestTerm(stream: Placed[], start: number): { senses: Senses; length: number } {
  let node = stream[start]?.terms;
  let longest = { senses: node?.value ?? NO_SENSES, length: 1 };
  let spaced = false;
  for (let index = start + 1; node && node.next.size > 0; index++) {
    const placed = stream[index];
    if (!placed || placed.part.match === "none" || (placed.first && !WITHIN_TERM.has(placed.token.gap))) break;
    node = descend(node, placed.part.stem);
    spaced ||= placed.first && placed.token.gap !== "hyphen";
    if (node?.value && (node.value.spaced || !spaced)) longest = { senses: node.value, length: index - start + 1 };
  }
  return longest;
}
