import { rolesOf } from "./cues.js";
import { matchesOf } from "./matches.js";
import { MONTH_NAMES, MONTHS } from "./months.js";
import type { Span } from "./spans.js";
import { evenSpaces } from "./spelling.js";

/** A date as written: its year may have two digits. */
export interface WrittenDate extends Span {
  year: string;
  month: number | null;
  day: number | null;
  /** A calendar week, whose month depends on the year. */
  week?: number;
}

const ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"];

const FULL = String.raw`(?:19|20)\d\d`;
const YEAR = String.raw`(?<year>${FULL}|\d\d)`;
const DAY = String.raw`(?<day>\d\d?)`;
const MONTH = String.raw`(?<month>\d\d?)`;
const GAP = String.raw`\s{0,2}`;
const WEEK = String.raw`(?<week>[1-4]\d|5[0-3]|0?[1-9])`;

/** From the longest form to the shortest. */
const FORMS = [
  String.raw`(?:KW|Kalenderwoche)\.? ?${WEEK}(?: ?/ ?| )${YEAR}`,
  String.raw`${WEEK}\. ?(?:KW|Kalenderwoche)[ /]${YEAR}`,
  // Records write zeros for what is not known.
  String.raw`(?:00\.)?00[./](?<year>${FULL})`,
  String.raw`00\.${MONTH}\.${YEAR}`,
  String.raw`(?<year>${FULL})-(?:00|(?<month>\d\d))-00`,
  String.raw`(?<year>${FULL})-(?<month>\d\d)-(?<day>\d\d)`,
  String.raw`${DAY}\.${MONTH}\.${YEAR}`,
  String.raw`${DAY}\.${GAP}${MONTH}\.${GAP}(?<year>${FULL})`,
  `${DAY}/${MONTH}/${YEAR}(?!/)`,
  String.raw`(?<day>1[3-9]|[23]\d|\d\d(?=-))[-]${MONTH}-(?<year>${FULL})`,
  String.raw`(?:${DAY}\.${GAP})?(?<month>${MONTHS.join("|")})\.?[\s/-]{0,2}['’]?${YEAR}`,
  `${MONTH} ?/${GAP}(?<year>${FULL})`,
  `${MONTH}[.-](?<year>${FULL})`,
  `${MONTH}/['’]?${YEAR}`,
  String.raw`(?<=(?:ED|diagnose):?\s{1,2})${MONTH} ?/${GAP}(?<year>\d\d)`,
  `(?<month>[IVX]{1,4})/(?<year>${FULL})`,
  String.raw`(?<year>${FULL})[-/](?<month>0[1-9]|1[0-2])(?![./]\d)`,
  `(?<year>${FULL})`,
  "(?<year>[1-9]0)(?=er[ -]Jahre)",
  String.raw`(?<=\s)['’](?<year>\d\d)`,
  String.raw`(?<=(?:ED|diagnose):?\s{1,2})(?:(?<month>\d\d)\.|['’])(?<year>\d\d)`,
  String.raw`(?<=(?:ED|Erstdiagnose):?\s{1,2})(?<year>0\d|[89]\d)(?= ?(?:[,;)\r\n]|$))`,
].map((form) => new RegExp(String.raw`${form}(?!\d)`, "iy"));

const BEGINNING =
  /(?<!\d)\d|(?<![\p{L}\p{M}])(?:[JFMASONDjfmasond](?=[\p{L}\p{M}]{2,8}\.?[\s/-]{0,2}['’]?\d)|[IVX](?=[IVX]{0,3}\/)|K(?=W|alenderwoche))|['’](?=\d)/gu;

/** Everything that has the form of a date and is no known look-alike, in text order. */
export function findWrittenDates(text: string): WrittenDate[] {
  const dates: WrittenDate[] = [];
  for (const { index } of matchesOf(BEGINNING, text)) {
    const previous = dates.at(-1);
    if (previous && index < previous.end) continue;
    const date = dateAt(text, index) ?? bareYearAt(text, index);
    if (date && !isPartOfNumber(text, date, previous) && !isLookAlike(text, date)) dates.push(date);
  }
  return dates;
}

/** Every form that begins with one digit goes on with another, or with one of these marks. */
const LONE_DIGIT = /\d(?![\d./-]| \/)/y;

function dateAt(text: string, start: number): WrittenDate | null {
  LONE_DIGIT.lastIndex = start;
  if (LONE_DIGIT.test(text)) return null;
  for (const form of FORMS) {
    form.lastIndex = start;
    const { year, month, day, week } = form.exec(text)?.groups ?? {};
    if (year && week) return { start, end: form.lastIndex, year, month: null, day: null, week: +week };
    if (year) return { start, end: form.lastIndex, year, month: month ? monthOf(month) : null, day: day ? +day : null };
  }
  return null;
}

const BARE_YEAR = /[0-26-9]\d(?=[ \t]*(?:[,;](?!\d)|\)|\.(?:\s|$)|[\r\n]|$)| \(| \p{L}*diagnosen?:)/uy;
const PAST_ILLNESS =
  /(?:\bZ\. ?n\.|\bSt\. ?p\.|Zustand nach)[^,;:\d()]{1,60}?(?<![\p{L}-])(?:[\p{L}-]*-)?(\p{L}+)\.?\s$/iu;

/** `Z.n. Melanom 89`, `seit 96`: two digits that close an item of the history. */
function bareYearAt(text: string, start: number): WrittenDate | null {
  BARE_YEAR.lastIndex = start;
  const year = BARE_YEAR.exec(text)?.[0];
  if (!year) return null;
  const before = plain(text.slice(Math.max(0, start - 80), start));
  const word = PAST_ILLNESS.exec(before)?.[1];
  const roles = rolesOf(/^C[aA]$/.test(word ?? "") ? "" : (word ?? ""));
  const counts = (["detail", "link", "preposition", "and", "examination", "count-before"] as const).some((role) =>
    roles.has(role),
  );
  const isCounted = rolesOf(/^\s*(\p{L}+)/u.exec(plain(text.slice(start + 2, start + 20)))?.[1] ?? "").has("unit");
  const isYear = (word !== undefined && word.length > 1 && !counts) || (/\bseit $/.test(before) && /^[089]/.test(year));
  return isYear && !isCounted ? { start, end: start + 2, year, month: null, day: null } : null;
}

function plain(text: string): string {
  return evenSpaces(text).normalize("NFC");
}

function monthOf(written: string): number {
  if (/\d/.test(written)) return Number(written);
  return ROMAN.indexOf(written) + 1 || MONTH_NAMES.findIndex((name) => name.test(written)) + 1;
}

/** Telephone and specimen numbers, decimals and doses hold what would be a date by itself. */
function isPartOfNumber(text: string, date: WrittenDate, previous: WrittenDate | undefined): boolean {
  const before = text.slice(Math.max(0, date.start - 8), date.start);
  if (/\bQ[1-4][/-]$/.test(before)) return false;
  const after = text.slice(date.end, date.end + 8);
  if (/^(?:[.,]\d(?!\d?[./]\d|\d{3})|\/\d{3}(?!\d)|\/\d{5}|-\d{5}|\s?%|\/[µmn]?l\b)/.test(after)) return true;
  if (previous?.end === date.start - 1 && !before.endsWith(".")) return false;
  const endsPeriod = date.month !== null && /(?<![\d/])\d\d?\.?(?:\d\d?\.)?-$/.test(before);
  if (/\d[.,/-]$|[+#]$/.test(before)) return !endsPeriod;
  return /(?:\p{L}|(?<!\p{L})\p{Lu}[-/])$/u.test(before) && !/(?:ED|seit)$/.test(before);
}

function isLookAlike(text: string, date: WrittenDate): boolean {
  if (date.week || (date.day !== null && date.year.length === 4)) return false;
  const before = plain(text.slice(Math.max(0, date.start - 30), date.start));
  const after = plain(text.slice(date.end, date.end + 30));
  const [, wordBefore = "", gap = ""] = /(?<!\p{L})(\p{L}+)([.:( ]{1,3})$/u.exec(before) ?? [];
  const wordAfter = /^\)? ?(\p{L}+)(?![\p{L}\d-]|\.\s?\p{L}\.)/u.exec(after)?.[1] ?? "";
  const [left, right] = [rolesOf(wordBefore), rolesOf(wordAfter)];
  if (left.has("first-diagnosis")) return false;

  const written = text.slice(date.start, date.end);
  const isFraction = /^[1-9]\d?\/\d\d$/.test(written);
  if (!isFraction && date.month !== null) return false;
  if (right.has("unit") && !/^ ?\p{L}\./u.test(after)) return true;
  if (left.has("not-date-before") && !(gap.includes("(") && isFraction)) return true;
  const countsNodes = /N[ -]?[\dx+][a-cmi]{0,2}\s{0,2}(?:\(\w{1,3}\)\s{0,2})?[([]?(?:sn,? ?)?$/.test(before);
  return isFraction && (countsNodes || left.has("count-before") || right.has("count-after"));
}
