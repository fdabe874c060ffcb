import { diagnosisPassages, SNIPPET_LENGTH } from "../../text/passages.js";
import type { Reading } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import { countWhile, spanAround } from "../../text/spans.js";
import type { Draft } from "../draft.js";

/** Passages of a letter, joined into one text for the model. */
export interface Excerpt {
  text: string;
  /** Where each passage stands in the letter, and where it begins in `text`. */
  pieces: (Span & { at: number })[];
}

/** How far a passage reaches on each side of a mention, where no sentence ends sooner. */
const REACH = 200;
const GAP = "\n\n";
const SENTENCE_END = /(?<=\p{Ll}{4}|\))[.!?]\s+(?=\p{Lu})|\n[ \t\r]*\n/gu;
/** Where a tumor may be named in words that the lexicon lacks. */
const TISSUE_FINDING = /histolog|patholog(?:ie|isch gesichert)|biopsie|bioptisch|zytolog|erstdiagnos/gi;

/** The diagnosis sections, and every other passage that speaks of a tumor. */
export function tumorExcerpt(reading: Reading, { tumors, setAside }: Draft): Excerpt {
  const { text, sections } = reading;
  const main = text.length <= SNIPPET_LENGTH ? [{ start: 0, end: text.length }] : diagnosisPassages(reading);
  const spots = [
    ...tumors.flatMap(({ tumor, mentions }) => [...mentions, ...(tumor.evidence.date ? [tumor.evidence.date] : [])]),
    ...setAside.map(({ evidence }) => evidence),
    ...[...text.matchAll(TISSUE_FINDING)].map(({ index }) => ({ start: index, end: index + 1 })),
  ];
  const further = spots
    .filter((spot) => !spanAround(main, spot))
    .map((spot) => {
      // Without its heading, a relative's tumor would look like the patient's.
      const section = spanAround(sections, spot);
      return section?.kind === "family-history" ? section : sentenceAround(text, spot);
    });
  return join(text, [...main, ...further]);
}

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

function sentenceAround(text: string, { start, end }: Span): Span {
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(end, end + REACH);
  const previous = [...before.matchAll(SENTENCE_END)].at(-1);
  const next = [...after.matchAll(SENTENCE_END)][0];
  const from = previous ? previous.index + previous[0].length : start > REACH ? before.search(/\s|$/) : 0;
  const to = next ? next.index + 1 : after.length < REACH ? after.length : Math.max(0, after.lastIndexOf(" "));
  return { start: start - before.length + from, end: end + to };
}

function join(letter: string, passages: Span[]): Excerpt {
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
