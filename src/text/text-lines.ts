import { SENTENCE_OPENERS, VERBS } from "./heading-words.js";
import { BULLET, type Heading, headingOf, wordsOf } from "./headings.js";
import type { Span } from "./spans.js";

/** Bold or large type at the beginning of a line. */
export interface Emphasis extends Span {
  large: boolean;
}

/** A line that is not blank, without the white space around it. */
export interface TextLine extends Span {
  text: string;
  afterBlank: boolean;
  large: boolean;
  heading: Heading | null;
  /** The number or bullet of a list item. */
  marker: number | string | null;
  /** A salutation or a closing formula. */
  greeting: boolean;
  /** It begins a paragraph of full sentences. */
  prose: boolean;
}

const SALUTATION = /^(?:sehr (?:geehrte|verehrte)|(?:liebe|werte|geschätzte)[rs]? (?:frau|herr|koll)|guten tag)/i;
const CLOSING = /^(?:mit (?:\S+ ){1,4}gr(?:ü|ue)(?:ß|ss)|(?:freundliche|viele|beste|herzliche) grü|hochachtungsvoll)/i;
const REPORT = /^(?:wir berichten|ich berichte|(?:nachfolgend|hiermit) berichte)/i;
const ITEM_NUMBER = /^\(?(\d{1,2})(?:\.?\)|\.(?!\d))/;
const OPEN_ENDED = /(?:^|\s)(?:d(?:ie|er|en)|eine[rn]?|zur|mit|bei|nach|und|\p{Ll}{3,}(?:ische|liche|te|ige)[nr]?)$/u;

export function textLines(text: string, emphasis: Emphasis[]): TextLine[] {
  const emphasisAt = new Map(emphasis.map((span) => [span.start, span]));
  const lines: TextLine[] = [];
  for (const match of text.matchAll(/[^\s][^\n\r\v\f\u2028\u2029]*/g)) {
    const line = match[0].trimEnd();
    const start = match.index;
    const previous = lines.at(-1);
    const afterBlank = !previous || text.slice(previous.end, start).split(/\r\n|[\n\r\v\f\u2028\u2029]/).length > 2;
    const midSentence = !afterBlank && OPEN_ENDED.test(previous.text.slice(-40));
    const style = emphasisAt.get(start);
    const opening = line.slice(0, 80).normalize("NFKC");
    const number = ITEM_NUMBER.exec(line)?.[1];
    lines.push({
      start,
      end: start + line.length,
      text: line,
      afterBlank,
      large: style?.large ?? false,
      heading: headingOf(line, { midSentence, emphasized: style ? Math.min(style.end - start, line.length) : 0 }),
      marker: number ? Number(number) : (BULLET.exec(opening)?.[0].trim() ?? null),
      greeting: SALUTATION.test(opening) || CLOSING.test(opening),
      prose: REPORT.test(opening) || (afterBlank && isSentence(text.slice(start, start + 200))),
    });
  }
  return lines;
}

export function hasSalutation(text: string): boolean {
  return text.split(/[\n\r]/).some((line) => SALUTATION.test(line.trimStart().slice(0, 80).normalize("NFKC")));
}

/** Looks past line ends, so that it does not matter where a paragraph wraps. */
function isSentence(text: string): boolean {
  const words = wordsOf(text.split(/\n\s*\n/)[0] ?? "");
  return /^\p{L}/u.test(text) && SENTENCE_OPENERS.test(words[0] ?? "") && words.some((word) => VERBS.test(word));
}
