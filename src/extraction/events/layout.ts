// How near two places of a text are to each other: in one clause, sentence, line or paragraph.
import type { Sentence } from "../../text/sentences.js";
import { countWhile, type Span } from "../../text/spans.js";
import { has, isMark, isSmallWord, type Token } from "../../text/tokens.js";

/** Each in text order. A line holds the lines that it wraps into. */
export interface Layout {
  clauses: Span[];
  sentences: Sentence[];
  lines: Span[];
  paragraphs: Span[];
}

/** From the nearest to the furthest. */
export type Nearness = "clause" | "sentence" | "neighbouring sentence" | "line" | "paragraph" | "document";

export function layoutOf(text: string, found: Sentence[]): Layout {
  const sentences = found.flatMap((sentence) => splitFurther(text, sentence));
  const runs = (begins: (sentence: Sentence) => boolean): Span[] => {
    const spans: Span[] = [];
    for (const sentence of sentences) {
      const last = spans.at(-1);
      if (last && !begins(sentence)) last.end = sentence.end;
      else spans.push({ start: sentence.start, end: sentence.end });
    }
    return spans;
  };
  return {
    clauses: sentences.flatMap(clausesOf),
    sentences,
    lines: runs(({ line }) => line !== null),
    paragraphs: runs(({ line }) => line?.apart === true),
  };
}

/** Short words that are no abbreviation. For a tumor it is safer to take them for one, but events stand closer together. */
const SHORT_END = /(?:\b(?:uns|ein|gut|hin|Tag|Uhr|Gy|mg|[cm]m|ml|[A-Z]{2,3}|[GLRV]\d|ECOG \d)|%\s?|\))\.\s+$/;

const STEP = { marker: null, indent: 0, apart: false, afterFull: false };

function splitFurther(text: string, sentence: Sentence): Sentence[] {
  const { tokens } = sentence;
  // Each line of a chronology is a step, even where it looks like the rest of a full line.
  const isChronology =
    tokens[0]?.kind === "date" ||
    /(?:^|\n)\d\d?[./]\d[^\n]*$/.test(text.slice(Math.max(0, sentence.start - 120), sentence.start));
  const opensStep = (at: number): boolean =>
    tokens[at]?.kind === "date" || (has(tokens[at], "since", "until") && tokens[at + 1]?.kind === "date");
  const begins = ({ kind, text: word, start }: Token, at: number): boolean =>
    at > 0 &&
    start > (tokens[at - 1]?.end ?? 0) &&
    (opensStep(at)
      ? isChronology && text[start - 1] === "\n" && !isSmallWord(tokens[at - 1]) && tokens[at - 1]?.kind !== "mark"
      : kind === "word" && /^\p{Lu}\p{Ll}/u.test(word) && SHORT_END.test(text.slice(Math.max(0, start - 12), start)));
  const firsts = [0];
  for (const [at, token] of tokens.entries()) if (begins(token, at)) firsts.push(at);
  if (firsts.length === 1) return [sentence];
  return firsts.map((first, index) => {
    const own = tokens.slice(first, firsts[index + 1]);
    return {
      ...sentence,
      tokens: own,
      start: own[0]?.start ?? 0,
      end: own.at(-1)?.end ?? 0,
      line: index === 0 ? sentence.line : opensStep(first) ? STEP : null,
    };
  });
}

function clausesOf({ start, end, tokens }: Sentence): Span[] {
  const clauses = [{ start, end }];
  let depth = 0;
  for (const token of tokens) {
    if (isMark(token, "([")) depth++;
    else if (isMark(token, ")]")) depth = Math.max(0, depth - 1);
    else if (depth === 0 && isMark(token, ",;→")) {
      (clauses.at(-1) as Span).end = token.start;
      clauses.push({ start: token.end, end });
    }
  }
  return clauses;
}

/** The index of the unit in which the span begins. */
export function indexIn(units: Span[], { start }: Span): number {
  return Math.max(0, countWhile(units, (unit) => unit.start <= start) - 1);
}

/** In characters, on either side. It bounds the work on a text without punctuation. */
const REACH = 600;

/** The unit in which the span begins, as far as it is within reach. */
export function around(units: Span[], span: Span): Span {
  const { start, end } = units[indexIn(units, span)] ?? span;
  return { start: Math.max(start, span.start - REACH), end: Math.min(end, span.end + REACH) };
}

export function nearnessOf(layout: Layout, a: Span, b: Span): Nearness {
  const apart = (units: Span[]): number => Math.abs(indexIn(units, a) - indexIn(units, b));
  const sentences = apart(layout.sentences);
  if (sentences === 0) return apart(layout.clauses) === 0 ? "clause" : "sentence";
  if (apart(layout.paragraphs) > 0) return "document";
  if (sentences === 1) return "neighbouring sentence";
  return apart(layout.lines) === 0 ? "line" : "paragraph";
}

/** Of spans in text order, those that begin within `span`. */
export function within<T extends Span>(spans: T[], span: Span): T[] {
  return spans.slice(
    countWhile(spans, ({ start }) => start < span.start),
    countWhile(spans, ({ start }) => start < span.end),
  );
}

/** What lies between both. It ends before it starts where they overlap. */
export function between(a: Span, b: Span): Span {
  return { start: Math.min(a.end, b.end), end: Math.max(a.start, b.start) };
}

export function gapBetween(a: Span, b: Span): number {
  return Math.max(0, a.start - b.end, b.start - a.end);
}

/** Of spans in text order, at most so many on either side of `span`. */
export function nearest<T extends Span>(spans: T[], span: Span, count: number): T[] {
  const next = countWhile(spans, ({ start }) => start < span.start);
  return spans.slice(Math.max(0, next - count), next + count);
}
