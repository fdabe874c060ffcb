import { countWhile, type Span, spanAround } from "../../text/spans.js";

/** Passages of a letter, joined into one text for the model. */
export interface Excerpt {
  text: string;
  /** Where each passage stands in the letter, and where it begins in `text`. */
  pieces: (Span & { at: number })[];
}

const GAP = "\n\n";

/** A part of an excerpt, given by its span in the excerpt's text. */
export function narrow({ text, pieces }: Excerpt, part: Span): Excerpt {
  const first = countWhile(pieces, ({ start, end, at }) => at + end - start <= part.start);
  const last = countWhile(pieces, ({ at }) => at < part.end);
  return {
    text: text.slice(part.start, part.end),
    pieces: pieces.slice(first, last).flatMap(({ start, end, at }) => {
      const [from, to] = [Math.max(at, part.start), Math.min(at + end - start, part.end)];
      return from < to ? [{ start: start + from - at, end: start + to - at, at: from - part.start }] : [];
    }),
  };
}

export function holds({ pieces }: Excerpt, span: Span): boolean {
  return spanAround(pieces, span) !== undefined;
}

/** Every place of a wording in the excerpt, as spans of the letter. */
export function occurrences({ text, pieces }: Excerpt, wording: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(wording); at >= 0; at = text.indexOf(wording, at + wording.length)) {
    const piece = pieces[countWhile(pieces, (candidate) => candidate.at <= at) - 1];
    const isWhole = !/[\p{L}\p{N}]/u.test(text.charAt(at - 1) + text.charAt(at + wording.length));
    const start = piece ? piece.start + at - piece.at : 0;
    if (piece && isWhole && start + wording.length <= piece.end) spans.push({ start, end: start + wording.length });
  }
  return spans;
}

export function joinPassages(letter: string, passages: Span[]): Excerpt {
  const merged: Span[] = [];
  for (const { start, end } of passages.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && letter.slice(last.end, Math.max(last.end, start)).trim() === "") last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  let text = "";
  const pieces = merged.map((span) => {
    if (text) text += GAP;
    const at = text.length;
    text += letter.slice(span.start, span.end);
    return { ...span, at };
  });
  return { text, pieces };
}
