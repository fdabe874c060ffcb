import { BULLET } from "./headings.js";
import { matchesOf } from "./matches.js";
import type { Section } from "./reading.js";
import type { Span } from "./spans.js";
import type { Token } from "./tokens.js";

export interface LineStart {
  /** `#` for a number, else the bullet. */
  marker: string | null;
  indent: number;
  /** It follows a blank line or begins a section. */
  apart: boolean;
  /** Its first word would not have fitted on the line before, so that it may be that line's continuation. */
  afterFull: boolean;
}

export interface Line extends LineStart {
  /** Without the list marker. */
  tokens: Token[];
  section: Section | undefined;
}

const NUMBER = /^(?:\(?(?:\d{1,2}|[a-h])\.?\)|\d{1,2}\.(?!\d|\s?\d\d?\.)|[IVX]{1,4}\.(?=\s\p{Lu}\p{Ll}))/u;
const LINE = /\S[^\n\r\v\f\u2028\u2029]*/g;
const BREAK = /\r\n|[\n\r\v\f\u2028\u2029]/;

/** In characters: no column of a letter is narrower than the first, and a line as long as the second is full in any. */
const [NARROWEST, WIDE] = [42, 70];
/** Letters differ in width, so a full line can be this much shorter than the longest. */
const RAGGED = 0.88;

/** The lines that hold tokens. A token or an `unbroken` span that runs over two lines makes them one. */
export function findLines(text: string, tokens: Token[], sections: Section[], unbroken: Span[]): Line[] {
  const matches = matchesOf(LINE, text);
  const longest = matches.reduce((width, [line]) => Math.max(width, line.trimEnd().length), 0);
  const fullWidth = Math.min(WIDE, Math.max(NARROWEST, longest * RAGGED));
  const lines: Line[] = [];
  let [nextToken, nextSection, nextSpan, previousEnd, previousWidth] = [0, 0, 0, 0, 0];
  let markerAlone: string | null = null;
  for (const { 0: written, index: start } of matches) {
    const end = start + written.trimEnd().length;
    while ((sections[nextSection]?.end ?? Infinity) <= start) nextSection++;
    while ((unbroken[nextSpan]?.end ?? Infinity) <= start) nextSpan++;
    const opening = written.slice(0, 12);
    const number = NUMBER.exec(opening)?.[0];
    const ownMarker = number ?? BULLET.exec(opening)?.[0].trim();
    const marker: string | null = number ? "#" : (ownMarker ?? markerAlone);
    const own: Token[] = [];
    for (let token = tokens[nextToken]; token && token.start < end; token = tokens[++nextToken]) {
      if (token.end > start + (ownMarker?.length ?? 0)) own.push(token);
    }

    const [previous, section] = [lines.at(-1), sections[nextSection]];
    const gap = text.slice(previousEnd, start).split(BREAK);
    const isHeld = (previous?.tokens.at(-1)?.end ?? 0) > start || (unbroken[nextSpan]?.start ?? Infinity) < start;
    if (previous && isHeld) {
      for (const token of own) previous.tokens.push(token);
    } else if (own.length > 0) {
      lines.push({
        tokens: own,
        section,
        marker,
        indent: gap.at(-1)?.replaceAll("\t", "    ").length ?? 0,
        apart: !previous || gap.length > 2 || previous.section !== section,
        afterFull: previousWidth + 1 + written.slice(0, 40).search(/\s|$/) > fullWidth,
      });
    }
    markerAlone = own.length === 0 && ownMarker ? marker : null;
    [previousEnd, previousWidth] = [end, end - start];
  }
  return lines;
}
