import { distance } from "fastest-levenshtein";
import type { Span } from "../../text/spans.js";
import { countWhile } from "../../text/spans.js";
import { wholeWord } from "./parsers.js";

export interface WrittenDate extends Span {
  text: string;
}

const DATE = wholeWord(String.raw`\d{4}|\d{1,2}/\d{4}|\d{1,2}/\d{2}|\d{1,2}\.\d{1,2}\.\d{4}`, "g");

/** What the study takes for a date, `1000` in `1000 mg` included. */
function findStudyDates(text: string): WrittenDate[] {
  return [...text.matchAll(DATE)].map(({ 0: date, index }) => ({ text: date, start: index, end: index + date.length }));
}

/** The text's distinct dates, in order. */
export function listStudyDates(text: string): string[] {
  return [...new Set(findStudyDates(text).map((date) => date.text))];
}

/** The part of the text with the least Levenshtein distance to the label, found the study's way. */
export function matchLabel(text: string, label: string): Span {
  if (label.length > text.length) return { start: 0, end: text.length };
  const cost = (from: number, to: number): number => distance(text.slice(from, to), label);
  let start = 0;
  let least = Number.POSITIVE_INFINITY;
  for (let at = 0; at + label.length <= text.length && least > 0; at++) {
    const here = cost(at, at + label.length);
    if (here < least) [start, least] = [at, here];
  }
  let end = start + label.length;
  while (end > start && cost(start, end - 1) < least) least = cost(start, --end);
  while (end > start && cost(start + 1, end) < least) least = cost(++start, end);
  while (end < text.length && cost(start, end + 1) <= least) end++;
  while (start > 0 && cost(start - 1, end) <= least) start--;
  const match = text.slice(start, end);
  start += match.length - match.trimStart().length;
  return { start, end: start + match.trim().length };
}

/** The dates within so many lines of the label, by line distance and then by position. */
export function datesNearLabel(text: string, label: string, lines: number): WrittenDate[] {
  const breaks = [...text.matchAll(/\n/g)].map((match) => match.index);
  const lineAt = (offset: number): number => countWhile(breaks, (index) => index < offset);
  const match = matchLabel(text, label);
  const ends = [lineAt(match.start), lineAt(match.end)];
  return findStudyDates(text)
    .map((date) => ({ date, away: Math.min(...ends.map((line) => Math.abs(line - lineAt(date.start)))) }))
    .filter(({ away }) => away <= lines)
    .sort((a, b) => a.away - b.away)
    .map(({ date }) => date);
}
