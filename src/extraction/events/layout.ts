// How near two places of a text are to each other: in one clause, sentence, line or paragraph.
import type { Sentence } from "../../text/sentences.js";
import { countWhile, type Span } from "../../text/spans.js";
import { isMark } from "../../text/tokens.js";

/** Each in text order. A line holds the lines that it wraps into. */
export interface Layout {
  clauses: Span[];
  sentences: Sentence[];
  lines: Span[];
  paragraphs: Span[];
}

/** From the nearest to the furthest. */
export type Nearness = "clause" | "sentence" | "neighbouring sentence" | "line" | "paragraph" | "document";

export function layoutOf(sentences: Sentence[]): Layout {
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
