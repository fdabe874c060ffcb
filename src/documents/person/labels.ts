import { matchesOf } from "../../text/matches.js";
import type { Span } from "../../text/spans.js";

/** The text that a label stands for. It runs to the end of its cell, so the value is at its start. */
export interface Labelled extends Span {
  value: string;
  label: Span;
  /** A colon or a table says that the words are a label, and not part of a sentence. */
  isCertain: boolean;
}

/** In characters. A longer line is no row of a table, which bounds the work on each label. */
const LONGEST_ROW = 300;
const MOST_ROWS = 5;
const BORDER = / *[\t|;][\t ]?| {2,}/g;
const AFTER_LABEL = /\.?[ \u00A0]{0,3}([:=#]?)([ \u00A0\t|]{0,40})/y;

export function labelPattern(source: string): RegExp {
  return new RegExp(String.raw`(?<![\p{L}\d])${source}(?![\p{L}\p{M}])`, "giu");
}

/** What follows each label in its line, and what stands under it where it heads a column or has a line to itself. */
export function findLabelled(text: string, pattern: RegExp): Labelled[] {
  return matchesOf(pattern, text).flatMap(({ 0: written, index }) => {
    const label = { start: index, end: index + written.length };
    AFTER_LABEL.lastIndex = label.end;
    const [gap = "", colon = ""] = AFTER_LABEL.exec(text) ?? [];
    const start = label.end + gap.length;
    const [value = ""] = text.slice(start, start + LONGEST_ROW).split(/[\t|\r\n]| {3}/, 1);
    const below = colon && value ? [] : cellsBelow(text, label);
    const beside = { start, end: start + value.length, isCertain: colon !== "" || /[\t|]/.test(gap) };
    return (below.length > 0 ? below.map((cell) => ({ ...cell, isCertain: true })) : [beside]).map((found) => ({
      ...found,
      label,
      value: text.slice(found.start, found.end),
    }));
  });
}

/** The line around an offset, unless it is too long for a row. */
export function rowAt(text: string, offset: number): Span | undefined {
  const from = Math.max(0, offset - LONGEST_ROW);
  const start = from + text.slice(from, offset).lastIndexOf("\n") + 1;
  const length = text.slice(start, start + LONGEST_ROW).search(/\r?\n|$/);
  return length < LONGEST_ROW && offset <= text.length ? { start, end: start + length } : undefined;
}

export function cellsOf(text: string, row: Span): Span[] {
  const line = text.slice(row.start, row.end).trimEnd();
  let start = line.length - line.replace(/^ +/, "").length;
  const borders = matchesOf(BORDER, line).filter(({ index }) => index >= start);
  return [...borders, { 0: "", index: line.length }].map(({ 0: border, index }) => {
    const cell = { start: row.start + start, end: row.start + index };
    start = index + border.length;
    return cell;
  });
}

function cellsBelow(text: string, label: Span): Span[] {
  const header = rowAt(text, label.start);
  if (!header || /\d|: *[^\s|]/.test(text.slice(header.start, header.end))) return [];
  const headings = cellsOf(text, header);
  const column = headings.findIndex(({ start, end }) => start === label.start && end <= label.end + 2);
  if (column < 0) return [];
  const cells: Span[] = [];
  let row: Span | undefined = header;
  for (let count = 0; count < (headings.length > 1 ? MOST_ROWS : 1); count++) {
    row = rowAt(text, row.end + (text[row.end] === "\r" ? 2 : 1));
    if (!row) break;
    const line = text.slice(row.start, row.end);
    if (/^[-=_|+: ]+$/.test(line)) continue;
    const own = cellsOf(text, row);
    // A form has a label at the start of each row, and a table's rows each hold a number or a date.
    const isForm = headings.length > 1 && (!/\d/.test(line) || (headings.length === 2 && opensWithLabel(line)));
    if (own.length !== headings.length || isForm) break;
    cells.push(own[column] as Span);
  }
  return cells;
}

function opensWithLabel(line: string): boolean {
  return /^[^\d\t|]*(?::|(?:nr|nummer|datum|id|geb|geboren|am|station)\.?(?:[\t|]| [ |]))/i.test(line);
}
