import type { Span } from "../../text/spans.js";
import { type Role, wordings } from "../person/words.js";

/** The whole number that a mark means, and patterns that may find it, the best first. */
export interface Marked {
  number: Span;
  patterns: string[];
}

/** Stored patterns are compiled without the flags `u` and `i`. */
export const LETTER = "[A-Za-zÀ-ÿ]";

/** Of the numbers, the one of which the mark covers most. None where it covers two wholly. */
export function meantBy<T extends Span>(mark: Span, numbers: T[]): T | undefined {
  const shared = ({ start, end }: Span): number => Math.min(end, mark.end) - Math.max(start, mark.start);
  const touched = numbers.filter((one) => shared(one) > 0 || (one.start < mark.start && mark.end < one.end));
  const whole = touched.filter((one) => shared(one) === one.end - one.start);
  return whole.length > 1 ? undefined : (whole[0] ?? touched.sort((a, b) => shared(b) - shared(a))[0]);
}

/** The source of a pattern for a role's wordings, as listed, in capitals or in small letters. */
export function spellingsOf(role: Role): string {
  const each = wordings(role).flatMap((wording) => [wording, wording.toLowerCase(), wording.toUpperCase()]);
  return `(?:${[...new Set(each)].join("|").replaceAll("*", `${LETTER}{0,20}`)})`;
}

/** A pattern that fails behind the label of a case, insurance or phone number. */
export function notAfterOtherLabel(): string {
  return `(?<!(?<!${LETTER})${spellingsOf("other-number")}(?:[._ -]{0,2}(?:[Nn][Rr]|ID|[Nn]ummer))?[.:_ -]{0,3})`;
}
