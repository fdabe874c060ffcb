// A file's or folder's name is read as a row of dates and numbers. Its words vary, and may be the patient's name.
import { matchesOf } from "../../text/matches.js";
import type { Span } from "../../text/spans.js";
import { is, wordsIn } from "../person/words.js";
import { LETTER, type Marked, meantBy, notAfterOtherLabel } from "./mark.js";

const YEAR = String.raw`(?:19|20)\d\d`;
const MONTH = "(?:0[1-9]|1[0-2])";
const DAY = String.raw`(?:0[1-9]|[12]\d|3[01])`;
const DATE = `(?:${[
  `${YEAR}(?:${MONTH}|[-._]${MONTH}[-._])${DAY}(?:T?[0-2]\\d[0-5]\\d(?:[0-5]\\d)?)?`,
  `${DAY}(?:${MONTH}|[-._]${MONTH}[-._])${YEAR}`,
  `\\d\\d?\\.\\d\\d?\\.(?:${YEAR}|\\d\\d)`,
  `${YEAR}[-.]${MONTH}`,
].join("|")})(?!\\d)`;
/** Capitals directly before the digits belong to the number, unless they are a label or end a longer word. */
const PREFIX = `(?:(?<!${LETTER})(?!PID|PIZ|PAT|ID|NR)[A-Z]{1,3})`;
const PARTS = new RegExp(`(${DATE})|${PREFIX}?\\d+`, "g");
/** What could be a patient's or a case's number, unlike a year or the count in `Brief (2)`. */
const LONG_NUMBER = String.raw`(?<!\d)(?!${DATE}|${YEAR}(?!\d))\d{3,}(?!\d)`;
const NO_LONG_NUMBER = `(?:(?!${LONG_NUMBER})[^/])*`;
const SEPARATORS = "[-_ .,;#()\\[\\]]";

type Part = Span & { isDate: boolean };

export function inPath(path: string, mark: Span): Marked | undefined {
  const parts = matchesOf(PARTS, path).map(
    ({ 0: written, 1: date, index }): Part => ({ start: index, end: index + written.length, isDate: Boolean(date) }),
  );
  const number = meantBy(mark, withHyphens(path, parts, mark));
  if (!number || number.isDate) return undefined;
  const from = path.lastIndexOf("/", number.start) + 1;
  const [rest = "", ...below] = path.slice(number.end).split("/");
  const earlier = parts.filter(({ start, end }) => start >= from && end <= number.start);
  const groups = path.slice(number.start, number.end).split("-").length;
  // A year by itself names many a folder.
  const isNoDate = `(?!${DATE}${earlier.length === 0 ? String.raw`|20[0-3]\d(?!\d)` : ""})`;
  const own = `${notAfterOtherLabel()}${isNoDate}(${PREFIX}?\\d+${"-\\d+".repeat(groups - 1)})(?!\\d)`;
  const depth = `(?:/[^/]*){${below.length}}$`;

  const gaps = [...earlier, number].map(({ start }, at) => path.slice(earlier[at - 1]?.end ?? from, start));
  const before = earlier.map(
    ({ isDate }, at) => gapPattern(gaps[at]) + (isDate ? DATE : `(?!${DATE})${PREFIX}?\\d+(?!\\d)`),
  );
  // With one number more or less in a name, the position may be another number's.
  const further = rest.match(new RegExp(LONG_NUMBER, "g"))?.length ?? 0;
  const after = `${NO_LONG_NUMBER}(?:${LONG_NUMBER}${NO_LONG_NUMBER}){${further}}`;
  const byPosition = `(?<![^/])${before.join("")}${gapPattern(gaps.at(-1))}${own}${after}${depth}`;
  const label = labelIn(gaps.at(-1) ?? "");
  return { number, patterns: [...(label ? [`(?<!${LETTER})${label}${own}[^/]*${depth}`] : []), byPosition] };
}

/** A hyphen also parts a name's numbers, so `12-3456` is one only where the mark covers it. */
function withHyphens(path: string, parts: Part[], mark: Span): Part[] {
  const covered = parts.filter(({ start, end, isDate }) => !isDate && start >= mark.start && end <= mark.end);
  const [first, last] = [covered[0], covered.at(-1)];
  const isOne = first && last && /^[A-Z]*\d+(?:-\d+)+$/.test(path.slice(first.start, last.end));
  return isOne ? [{ ...first, end: last.end }] : parts;
}

function gapPattern(gap = ""): string {
  return new RegExp(`^${SEPARATORS}*$`).test(gap) ? `${SEPARATORS}*` : String.raw`[^/\d]+?`;
}

function labelIn(gap: string): string | undefined {
  const words = wordsIn(gap);
  const isLabel = (label: string[]): boolean =>
    is(label.join("").replace(/(?<=.{3})(?:nr|nummer|id)$/i, ""), "patient", "patient-number");
  const label = [words.slice(-2), words.slice(-1)].find(isLabel);
  return label?.map((word) => `${word}${SEPARATORS}{0,3}`).join("");
}
