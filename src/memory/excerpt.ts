import type { Draft } from "../extraction/draft.js";
import { type Span, spanAround } from "../text/spans.js";

/** In characters. On a CPU, every token of an example costs time for every letter. */
const [WHOLE, LONGEST, BEFORE, AFTER] = [200, 320, 40, 60];

/** The wordings that make a letter what it is: its tumors, and the mentions that are none. */
export function tellingSpans({ tumors, setAside }: Draft): Span[] {
  return [
    ...tumors.flatMap(({ tumor }) => tumor.evidence.diagnosis ?? []),
    ...setAside.map(({ evidence }) => evidence),
  ];
}

/** A short text whole; of a longer one, the words around as many of the spans as there is room for. */
export function shortExcerpt(text: string, spans: Span[]): { excerpt: string; shows(span: Span): boolean } {
  let pieces: Span[] = text.length <= WHOLE ? [{ start: 0, end: text.length }] : [];
  for (const span of spans) {
    const more = merged([...pieces, around(text, span)]);
    if (more.reduce((sum, { start, end }) => sum + end - start, 0) <= LONGEST) pieces = more;
  }
  return {
    excerpt: pieces.map(({ start, end }) => text.slice(start, end).trim()).join("\n"),
    shows: (span) => spanAround(pieces, span) !== undefined,
  };
}

/** Up to the ends of the line, or else of a word. */
function around(text: string, { start, end }: Span): Span {
  const before = text.slice(Math.max(0, start - BEFORE), start);
  const after = text.slice(end, end + AFTER);
  const from = before.lastIndexOf("\n") + 1 || (start > BEFORE ? before.indexOf(" ") + 1 : 0);
  const lineEnd = after.indexOf("\n");
  const to = lineEnd >= 0 ? lineEnd : after.length < AFTER ? after.length : Math.max(0, after.lastIndexOf(" "));
  return { start: start - before.length + from, end: end + to };
}

function merged(spans: Span[]): Span[] {
  const pieces: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = pieces.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else pieces.push({ start, end });
  }
  return pieces;
}
