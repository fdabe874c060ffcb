import { min } from "d3-array";
import { raised } from "../raised.js";
import { inFont, symbolCharacter } from "../ticks.js";
import { chunk, type Piece, union } from "./geometry.js";
import { withoutLetterSpacing } from "./spacing.js";

export interface Word extends Piece {
  /** A space character follows, however narrow. */
  spaced: boolean;
}

/** The gap that separates words, as a share of the font size: wider than kerning, narrower than a space. */
export const WORD_GAP = 0.14;

const ACCENTS = new Map([
  ["¨", "\u0308"],
  ["´", "\u0301"],
  ["`", "\u0300"],
  ["ˆ", "\u0302"],
  ["˜", "\u0303"],
  ["˚", "\u030A"],
  ["ˇ", "\u030C"],
  ["¸", "\u0327"],
]);

// Word maps the Symbol font to U+F000 plus the character's code. What is not listed is taken for Wingdings.
const SYMBOLS = new Map([
  ["\uF020", " "],
  ["\uF02B", "+"],
  ["\uF02D", "-"],
  ["\uF03C", "<"],
  ["\uF03D", "="],
  ["\uF03E", ">"],
  ["\uF061", "α"],
  ["\uF062", "β"],
  ["\uF067", "γ"],
  ["\uF06D", "µ"],
  ["\uF0A3", "≤"],
  ["\uF0AE", "→"],
  ["\uF0B0", "°"],
  ["\uF0B1", "±"],
  ["\uF0B3", "≥"],
  ["\uF0B4", "×"],
  ["\uF0C6", "Ø"],
]);

/** Joins glyphs of one direction to words, in the order of drawing. */
export function wordsFrom(glyphs: Piece[]): Word[] {
  const hasTicks = glyphs.some(({ text }) => /[\uF051-\uF054]/.test(text));
  // Where Wingdings 2 was replaced by another font, only its ticked boxes show that U+F0A3 is an empty one and no `≤`.
  const boxed = (text: string): string =>
    hasTicks && /[\uF051-\uF054\uF0A3]/.test(text) ? inFont(text, "Wingdings 2") : text;
  const plainGlyphs = glyphs.map((glyph) => ({ ...glyph, text: plain(boxed(glyph.text)) }));
  const letters = withoutLetterSpacing(attachMarks(withoutOverprint(plainGlyphs)));
  const words: Word[] = [];
  for (const [index, glyph] of letters.entries()) {
    const word = words.at(-1);
    if (glyph.text === "") {
      if (word) bridge(word, glyph);
    } else if (glyph.text.trim() === "") {
      if (word && continues(word, glyph) && takesRoom(glyph, letters[index + 1])) word.spaced = true;
    } else if (word && !word.spaced && !glyph.startsCell && continues(word, glyph)) {
      word.text += glyph.text;
      word.right = Math.max(word.right, glyph.right);
      word.box = union(word.box, glyph.box);
      word.confidence = min([word, glyph], (piece) => piece.confidence);
    } else {
      words.push({ ...glyph, spaced: false });
    }
  }
  return words.map((word, index) => {
    const [text, last] = [word.text.trim().normalize("NFC"), words[index - 1]];
    return { ...word, text: last && isRaised(word, last) ? raised(text, last.text) : text };
  });
}

/** Lets a word reach over the struck-out glyph after it, which would else leave the gap of a table cell. */
function bridge(word: Word, struck: Piece): void {
  const gap = (struck.left - word.right) / word.size;
  if (gap < -0.5 || gap > 1 || Math.abs(struck.baseline - word.baseline) > 0.2 * word.size) return;
  word.spaced ||= gap >= WORD_GAP;
  word.right = Math.max(word.right, struck.right);
}

function isRaised(word: Word, last: Word): boolean {
  const [rise, gap] = [(last.baseline - word.baseline) / last.size, (word.left - last.right) / last.size];
  return word.confidence === undefined && rise >= 0.2 && rise < 0.7 && Math.abs(gap) < 0.5;
}

function continues(word: Piece, glyph: Piece): boolean {
  const gap = (glyph.left - word.right) / word.size;
  return gap < WORD_GAP && gap > -0.5 && Math.abs(glyph.baseline - word.baseline) < 0.2 * word.size;
}

/** Chromium draws an unused soft hyphen as a space, and the next letter on top of it. */
function takesRoom(space: Piece, next: Piece | undefined): boolean {
  const least = Math.min(0.07 * space.size, (space.right - space.left) / 2 || Infinity);
  return !next || Math.abs(next.left - space.left) > least;
}

function plain(text: string): string {
  return text
    .replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[\uF020-\uF0FF]/g, (symbol) => SYMBOLS.get(symbol) ?? symbolCharacter(symbol.charCodeAt(0), "Wingdings"))
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/[\u200B-\u200F\u2060\uFEFF]/g, "")
    .replace(/\s/g, " ")
    .replace(/[\p{Cc}\p{Co}\p{Cs}]/gu, "\uFFFD");
}

/** Some printer drivers make type bold by drawing it several times, slightly shifted. */
function withoutOverprint(glyphs: Piece[]): Piece[] {
  const seen = new Map<string, Piece>();
  const key = (glyph: Piece, x: number, y: number): string =>
    `${glyph.text} ${Math.round(glyph.left) + x} ${Math.round(glyph.baseline) + y}`;
  return glyphs.filter((glyph) => {
    for (const x of [0, -1, 1]) {
      for (const y of [0, -1, 1]) {
        const twin = seen.get(key(glyph, x, y));
        if (twin && Math.abs(twin.left - glyph.left) < (glyph.right - glyph.left) / 3) return false;
      }
    }
    seen.set(key(glyph, 0, 0), glyph);
    return true;
  });
}

/** Attaches each accent to the letter under it, in whatever order the two were drawn. */
function attachMarks(glyphs: Piece[]): Piece[] {
  return glyphs.filter((glyph, index) => {
    const combining = /^\p{M}+$/u.test(glyph.text);
    const mark = combining ? glyph.text : ACCENTS.get(glyph.text);
    if (!mark) return true;
    const previous = glyphs[index - 1];
    const follows = combining && previous && isLetter(previous) && continues(previous, glyph);
    const base = follows ? previous : glyphs.find((letter) => isUnder(letter, glyph) && isLetter(letter));
    if (base) base.text += mark;
    return !base;
  });
}

function isLetter(glyph: Piece): boolean {
  return /^[\p{Lu}\p{Ll}]/u.test(glyph.text);
}

function isUnder(letter: Piece, mark: Piece): boolean {
  const centre = (mark.left + mark.right) / 2;
  return letter.left < centre && centre <= letter.right && Math.abs(letter.baseline - mark.baseline) < letter.size / 2;
}

/** Words that follow one another on a baseline: a line of a paragraph, of a table cell or of a sidebar. */
export interface Run extends Piece {
  words: Word[];
}

export function runsFrom(words: Word[]): Run[] {
  return chunk(words, (word, last) => {
    const size = Math.max(word.size, last.size);
    const gap = (word.left - last.right) / size;
    const resized = Math.min(word.size, last.size) < 0.9 * size;
    return gap > -0.5 && gap < (resized ? 0.5 : 1) && Math.abs(word.baseline - last.baseline) < 0.5 * size;
  }).map(runOf);
}

export function runOf(words: [Word, ...Word[]]): Run {
  const longest = words.reduce((best, word) => (word.text.length > best.text.length ? word : best));
  return {
    words,
    text: words.map((word) => word.text).join(" "),
    left: words.reduce((left, word) => Math.min(left, word.left), Infinity),
    right: words.reduce((right, word) => Math.max(right, word.right), -Infinity),
    baseline: longest.baseline,
    size: longest.size,
    bold: words[0].bold,
    box: words.map((word) => word.box).reduce(union),
    confidence: min(words, (word) => word.confidence),
  };
}
