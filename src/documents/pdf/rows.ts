import type { Doubt } from "../../text/reading.js";
import { repairLine } from "../ocr/repair.js";
import { EMPTY_CELL } from "../table-line.js";
import { type Cell, emptyBefore } from "./empty-cells.js";
import { chunk, median, type Piece } from "./geometry.js";
import { type Run, runOf, WORD_GAP, type Word } from "./words.js";

/** A line of text across the page or column. A tab parts its cells. */
export interface Row extends Piece {
  /** How many of its first characters are bold. */
  boldLength: number;
  /** Their offsets count from the row's start. */
  doubts: Doubt[];
}

const CELL_GAP = 1.5;
/** More lines without cells than a wrapped cell has end a table. */
const MAX_WRAPPED = 3;
const MARKER = /^(?:[☐☑☒□❑]|[-–•·▪■◦○●o*\uFFFD]|\(?\d{1,2}[.)]{1,2}|[a-z]\))$/;

/** Gathers runs by baseline, from top to bottom, whatever the order of drawing. */
export function rowsFrom(runs: Run[]): Row[] {
  const sorted = runs.toSorted((a, b) => a.baseline - b.baseline);
  const levels = chunk(
    sorted,
    (run, last, [first = last]) => run.baseline - first.baseline < 0.55 * Math.min(run.size, last.size) + 1,
  ).map((level) => closeUp(level.flatMap((run) => run.words).sort((a, b) => a.left - b.left)));
  let heading: Cell[] = [];
  let plainRows = 0;
  return levels.map((words) => {
    const groups = chunk(words, (word, last) => separator(last, word, word === words[1]) !== "\t");
    const cells = groups.map(runOf);
    plainRows = cells.length > 1 ? 0 : plainRows + 1;
    if (plainRows > MAX_WRAPPED) heading = [];
    const skipped = emptyBefore(cells, heading, cells[0]?.size ?? 0);
    if (isHeading(cells.map(({ text }) => text)) && skipped.every((count) => count === 0)) heading = cells;
    return rowOf(words, new Map(groups.map(([first], at) => [first, skipped[at] ?? 0])));
  });
}

/** Whether a row may head a table's columns. Justified text has wide gaps too, but words in lower case. */
function isHeading(cells: string[]): boolean {
  if (cells.some((text) => /\d{4}|\d\/\d|^[xX☐☑☒□]$/.test(text))) return false;
  if (cells.length > 1 && cells.some((text) => /^nein$/i.test(text))) return cells.some((text) => /^ja$/i.test(text));
  return cells.length > 2 && cells.filter((text) => /^\p{Ll}{3}/u.test(text)).length < 2;
}

/** `skipped` gives the number of empty cells before a word. */
function rowOf(words: Word[], skipped: Map<Word, number>): Row {
  let text = "";
  let boldLength = 0;
  const recognized: Doubt[] = [];
  for (const [index, word] of words.entries()) {
    const last = words[index - 1];
    const allBold = boldLength === text.length;
    if (last) text += separator(last, word, index === 1);
    text += `${EMPTY_CELL}\t`.repeat(skipped.get(word) ?? 0);
    const start = text.length;
    text +=
      index === 0 && words.length > 1 && /^[o·\uFFFD]$/.test(word.text) && isSetOff(word, words[1]) ? "•" : word.text;
    if (allBold && word.bold) boldLength = text.length;
    if (word.confidence !== undefined) recognized.push({ start, end: text.length, confidence: word.confidence });
  }
  const { words: _, ...piece } = runOf(words as [Word, ...Word[]]);
  return { ...piece, boldLength, ...repairLine(text, recognized) };
}

/** Word's second-level bullet is the letter o; in "o B." it is a word. */
function isSetOff(marker: Word, next: Word | undefined): boolean {
  return next !== undefined && next.left - marker.right > 0.5 * next.size;
}

function separator(last: Word, word: Word, second: boolean): string {
  const gap = (word.left - last.right) / Math.max(word.size, last.size);
  if ((gap > CELL_GAP || word.startsCell) && !(second && MARKER.test(last.text))) return "\t";
  return last.spaced || gap >= WORD_GAP || gap < -0.5 ? " " : "";
}

/** Joins letter-spaced text ("D i a g n o s e") into words. Only the wider gaps separate words. */
function closeUp(words: Word[]): Word[] {
  const single = (word: Word): boolean => /^[\p{L}\d.,:()/-]$/u.test(word.text);
  const stretches = chunk(
    words,
    (word, last) => single(word) && single(last) && word.left - last.right < CELL_GAP * word.size,
  );
  return stretches.flatMap((letters) => {
    if (letters.filter((letter) => /\p{L}/u.test(letter.text)).length < 5) return letters;
    const usual = median(letters.slice(1).map((letter, index) => letter.left - (letters[index]?.right ?? 0)));
    return chunk(letters, (letter, last) => letter.left - last.right < usual + 0.2 * letter.size).map((word) => ({
      ...runOf(word),
      text: word.map((letter) => letter.text).join(""),
      spaced: true,
    }));
  });
}
