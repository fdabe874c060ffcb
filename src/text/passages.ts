import { TumordokuError } from "../errors.js";
import { isSecondaryHeading } from "./headings.js";
import type { Reading, Section } from "./reading.js";
import type { Span } from "./spans.js";
import { hasSalutation } from "./text-lines.js";

type Fits = (part: string) => Promise<boolean>;

export const SNIPPET_LENGTH = 1000;
const MIN_PART = 16;
/** Enough for a diagnosis and its date to stand together in one part. */
const MAX_OVERLAP = 300;

/** The parts of a document in which to look for tumors, in text order. */
export function diagnosisPassages({ text, sections }: Reading): Span[] {
  const diagnoses = sections.filter((section) => section.kind === "diagnosis");
  const first = diagnoses[0];
  if (!first || !diagnoses.some((section) => hasEntries(text, section))) return [{ start: 0, end: text.length }];

  const onlySecondary =
    first.heading !== null && isSecondaryHeading(text.slice(first.heading.start, first.heading.end));
  const isSnippet = text.length < SNIPPET_LENGTH && !hasSalutation(text);
  const firstHeading = sections.find((section) => section.heading)?.start ?? 0;
  const keepUntil = onlySecondary ? first.start : isSnippet ? firstHeading : 0;

  const passages: Span[] = [];
  let open: Span | undefined;
  for (const { kind, start, end } of sections) {
    if (kind !== "diagnosis" && start >= keepUntil) open = undefined;
    else if (open) open.end = end;
    else {
      open = { start, end };
      passages.push(open);
    }
  }
  const [from, to] = [text.length - text.trimStart().length, text.trimEnd().length];
  return passages.map((span) => (span.start <= from && span.end >= to ? { start: 0, end: text.length } : span));
}

function hasEntries(text: string, section: Section): boolean {
  return /[\p{L}\d]/u.test(text.slice(section.heading?.end ?? section.start, section.end));
}

/** The span itself if it fits, or else overlapping parts that each fit and together cover it. */
export async function splitPassage(text: string, span: Span, fits: Fits): Promise<Span[]> {
  if (await fits(text.slice(span.start, span.end))) return [span];
  const parts: Span[] = [];
  let start = span.start;
  let length = await longestFit(text, span, fits);
  for (;;) {
    const end = start + length >= span.end ? span.end : cutBetween(text, start + Math.ceil(length / 2), start + length);
    if (await fits(text.slice(start, end))) {
      // A part that had to shrink may end inside the one before it.
      if (end > (parts.at(-1)?.end ?? span.start)) parts.push({ start, end });
      if (end === span.end) return parts;
      const overlap = Math.min(MAX_OVERLAP, Math.floor((end - start) / 4));
      start = cutBetween(text, end - 2 * overlap, end - overlap);
    } else if (end - start <= MIN_PART) {
      throw new TumordokuError(
        "The prompt leaves no room for the letter in the model's context. Use a larger context or a shorter prompt.",
      );
    } else {
      length = Math.max(MIN_PART, Math.floor((end - start) * 0.8));
    }
  }
}

/** By bisection, to within a tenth. The parts after the first reuse this length. */
async function longestFit(text: string, span: Span, fits: Fits): Promise<number> {
  let [low, high] = [MIN_PART, span.end - span.start];
  while (high > low * 1.1) {
    const middle = Math.round(Math.sqrt(low * high));
    if (await fits(text.slice(span.start, wholeCharacter(text, span.start + middle)))) low = middle;
    else high = middle;
  }
  return low;
}

/** The last start of a line up to `latest`, or else of a word, or else of a character. */
function cutBetween(text: string, earliest: number, latest: number): number {
  const window = text.slice(earliest, latest);
  const lineEnd = window.lastIndexOf("\n");
  const cut = lineEnd >= 0 ? lineEnd : Math.max(...[" ", "\t", "\r"].map((space) => window.lastIndexOf(space)));
  return cut >= 0 ? earliest + cut + 1 : wholeCharacter(text, latest);
}

function wholeCharacter(text: string, offset: number): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}
