import { matchesOf } from "../text/matches.js";
import type { Stated } from "../text/spans.js";

const NUMBERS = ["eins", "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun", "zehn"];
const PATTERN = `([1-5]|${NUMBERS.slice(0, 5).join("|")})`;
const PATTERNS = String.raw`${PATTERN}\s?(?:\+|plus)\s?${PATTERN}`;
const SUM = String.raw`(10|[2-9]|(?:${NUMBERS.slice(1).join("|")})\b)(?!\d|[.,]\d|/\d\d) ?([ab]\b)?`;
const GLEASON = new RegExp(
  String.raw`\b(?:Gl(?:eason|easen|\.)?(?:[\s-]{0,2}(?:score|summe|summenscore|grad))?|GS|GSC)(?: von)?(?: ?\.{2,30})?[\s:=(]{0,3}` +
    String.raw`(?:${PATTERNS}(?:\s?(?:=|(?:ist )?gleich|ist)\s?${SUM})?|${SUM}(?:[\s=(,]{1,3}${PATTERNS}\)?)?)`,
  "gi",
);
const SEVENS: Record<string, number[]> = { a: [3, 4], b: [4, 3] };
const SHARE = {
  before: /(?:anteil\p{L}*|prozent\p{L}*|%)[\s:(-]{0,2}(?:\p{Ll}{2,3} )?$/iu,
  after: /^[\s:(=-]{0,3}(?:anteil|muster|(?:ca\. |[<>] ?)?\d+ ?%)/i,
};

/** `3+4=7`, or `7` where only the sum is given. A score that does not add up stays as it is written. */
export function findGleasonScores(text: string): Stated[] {
  return matchesOf(GLEASON, text).flatMap((match): Stated[] => {
    const written = match[0].includes("(") ? match[0] : match[0].replace(/\)$/, "");
    const span = { start: match.index, end: match.index + written.trimEnd().length };
    const sum = numberOf(match[3] ?? match[5]);
    const lettered = sum === 7 ? SEVENS[(match[4] ?? match[6] ?? "").toLowerCase()] : undefined;
    const first = numberOf(match[1] ?? match[7]) ?? lettered?.[0];
    const second = numberOf(match[2] ?? match[8]) ?? lettered?.[1];
    if (!first || !second)
      return sum && !(sum <= 5 && isOnePattern(text, span.start, span.end)) ? [{ ...span, value: `${sum}` }] : [];
    const value = `${first}+${second}=${sum ?? first + second}`;
    const addsUp = (sum ?? first + second) === first + second && (!lettered || lettered[0] === first);
    return [addsUp ? { ...span, value } : { ...span, value, isDoubtful: true }];
  });
}

function numberOf(written: string | undefined): number | undefined {
  return written === undefined ? undefined : NUMBERS.indexOf(written.toLowerCase()) + 1 || Number(written);
}

/** `Anteil Gleason 4: 20 %` and `Gleason-Grad 4` name a growth pattern, which is half a score. */
function isOnePattern(text: string, start: number, end: number): boolean {
  return (
    /grad/i.test(text.slice(start, end)) ||
    SHARE.before.test(text.slice(Math.max(0, start - 25), start)) ||
    SHARE.after.test(text.slice(end, end + 15))
  );
}
