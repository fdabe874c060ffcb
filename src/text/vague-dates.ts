import type { WrittenDate } from "./date-forms.js";
import { MONTHS } from "./months.js";
import type { PartialDate } from "./partial-date.js";

/** Not so in `Zustand nach 2010` and `nach wie vor 2010`. */
const BOUND =
  /(?:(?<!\p{L})(?:(?<!wie )vor|(?<!(?:Zustand|Zust\.|Status|Z\.) ?)nach|bis|spätestens|frühestens)(?: dem(?: Jahre?)?)? |(?<=[\p{L}(:] ?)[<>] ?)$/iu;
/** In `nach 2010 erfolgter Resektion` the year is exact. */
const PARTICIPLE = /^ (?:\p{Ll}+ )?\p{Ll}{4,}(?:t|en)e[mnr] /u;
const DECADE = /^['-]?er(?:n|\b)/;
const OR = " ?(?:[-–/]|bis|oder|od?\\.|bzw\\.?) ?";
const JOINT = new RegExp(`^${OR}$`);
/** The other end of a range, where it is too short to be a date: `03-06/2019`, `März/April 2019`, `2018/19`. */
const SHORT_BEFORE = new RegExp(
  String.raw`(?<![\p{L}\d./-])(?:(?:[0-3]?\d\.){1,2}|0\d|1[0-2]|[1-9]|${MONTHS.join("|")})${OR}$`,
  "iu",
);
const SHORT_AFTER = /^(?:[-–/]| oder | bis )\d\d?(?![\d.,/]\d|\d)/;

/** Whether the text gives a bound, a decade, a range or two alternatives, of which this date is only one end. */
export function isVague(text: string, dates: WrittenDate[], index: number): boolean {
  const date = dates[index] as WrittenDate;
  const before = text.slice(Math.max(0, date.start - 30), date.start).normalize("NFC");
  const after = text.slice(date.end, date.end + 40);
  if ((BOUND.test(before) && !PARTICIPLE.test(after)) || DECADE.test(after)) return true;
  if (date.month === null ? SHORT_AFTER.test(after) : SHORT_BEFORE.test(before) && !endsWithValue(before)) return true;
  // `2003/04` is April, or two years.
  if (/^\d{4}[-/]\d\d$/.test(text.slice(date.start, date.end)) && date.month === (+date.year + 1) % 100) return true;
  return areJoined(text, dates[index - 1], date) || areJoined(text, date, dates[index + 1]);
}

/** `Gleason 7 - 03/2019`: a dash between spaces sets the date off from a number. */
function endsWithValue(before: string): boolean {
  return /(?<!0)\d [-–/] $/.test(before);
}

function areJoined(text: string, first: WrittenDate | undefined, second: WrittenDate | undefined): boolean {
  if (!first || !second || second.start - first.end > 6) return false;
  const gap = text.slice(first.end, second.start);
  return (
    JOINT.test(gap) || (gap === " und " && /zwischen $/i.test(text.slice(Math.max(0, first.start - 9), first.start)))
  );
}

/** What hospital systems store where no date is known. */
export function isPlaceholder(value: PartialDate): boolean {
  return /^(?:1900|2099)|^(?:1901|1970)-01-01$/.test(value);
}
