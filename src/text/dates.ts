import { findWrittenDates, type WrittenDate } from "./date-forms.js";
import { flatMap } from "./flat-map.js";
import { monthInWeek } from "./months.js";
import { isPartialDate, type PartialDate } from "./partial-date.js";
import type { Span } from "./spans.js";
import { evenSpaces, plainSpaces } from "./spelling.js";
import { isPlaceholder, isVague } from "./vague-dates.js";

export interface DateMention extends Span {
  value: PartialDate;
  /** The value is only a bound, or one of several: `vor 2010`, `1990er`, `2003/04`, `2015 oder 2016`. */
  isVague?: true;
  /** `01.01.1900` and the like, which stand for no date. */
  isPlaceholder?: true;
}

export interface Dates {
  /** In text order, without the letter's own and those of birth. */
  events: DateMention[];
  letter: PartialDate | null;
  /** Where the letter's own date stands. */
  own: DateMention[];
  birth: PartialDate | null;
  /** Every date that is marked as one of birth, whoever's it is. */
  births: DateMention[];
  /** A second date of birth, which is another person's. */
  otherBirth: Span | undefined;
}

/** An older date in a letterhead is a date of birth that nothing marks as one. */
const EARLIEST_LETTER = 1990;
const MAX_YEARS_AHEAD = 15;
const [MONDAY, WEDNESDAY, FRIDAY] = [1, 3, 5];

const BIRTH =
  /(?:\bgeb(?:oren|urtsdatum|urtstag|\.?[- ]?dat(?:um)?)?\.?(?:\s+am)?|\bjahrgang|\bjg\.?|\bgeb[^\d\n:]{0,20}(?<=[./].{0,20}):|\S\s*[ ,(]\*)[:\s]*$/i;
const PLACE = /(?:^|\n|\t| {2}|[|·] )\p{Lu}[\p{L} ./()-]{1,40},\s{1,2}(?:(?:den|am|d\.) )?$/u;
const LABEL = /(?:^|\n|\t| {2})(?:(?:Brief|Druck)?[dD]atum:?\s{0,20}| {0,80})$/;

/** `isFrame` tells whether an offset lies outside the letter's body, where its own date may stand. */
export function readDates(original: string, isFrame: (offset: number) => boolean = () => false): Dates {
  const text = plainSpaces(original);
  const written = findWrittenDates(text);
  const before = ({ start }: Span, length: number): string =>
    text.slice(Math.max(0, start - length), start).normalize("NFC");
  const births = new Set(written.filter((date) => BIRTH.test(evenSpaces(before(date, 25)))));
  const others = written.filter((date) => !births.has(date));
  const latest = others.reduce((year, date) => Math.max(year, date.year.length === 4 ? +date.year : 0), 0);
  // The latest year that two digits stand for when a text has no date of its own.
  const pivot = Math.max(new Date().getFullYear(), latest) + 1;

  const own = others.filter((date) => {
    if (
      date.day === null ||
      !isFrame(date.start) ||
      !/^[ \t]*(?:$|[\r\n\t/]| {2})/.test(text.slice(date.end, date.end + 4))
    )
      return false;
    const opensRow =
      /(?:^|\n)[ \t]{0,8}$/.test(before(date, 10)) && /^[ \t]+[^\s/]/.test(text.slice(date.end, date.end + 40));
    if (opensRow) return false;
    const year = fullYear(date, pivot);
    return (
      year >= Math.max(EARLIEST_LETTER, latest - MAX_YEARS_AHEAD) &&
      [PLACE, LABEL].some((form) => form.test(before(date, 100)))
    );
  });
  const ownDates = flatMap(own, (date): DateMention[] => {
    const value = resolve(date, pivot);
    return value ? [{ start: date.start, end: date.end, value }] : [];
  });
  const letter =
    ownDates
      .map(({ value }) => value)
      .sort()
      .at(-1) ?? null;
  const [born] = births;
  const asBirth = (date: WrittenDate): PartialDate | null => resolve(date, letter ? yearOf(letter) : 1999);
  const birth = born ? asBirth(born) : null;
  const limit = letter ? yearOf(letter) + 1 : pivot;
  const isOwn = new Set(own);
  const events = flatMap(others, (date, index): DateMention[] => {
    const isBeforeBirth = !letter && birth !== null && fullYear(date, limit) < yearOf(birth);
    const value = isOwn.has(date) ? null : resolve(date, isBeforeBirth ? limit + 100 : limit);
    if (!value) return [];
    const event: DateMention = { start: date.start, end: date.end, value };
    if (isVague(text, others, index) || spansTwoMonths(date, limit)) event.isVague = true;
    if (isPlaceholder(value)) event.isPlaceholder = true;
    return [event];
  });
  const isOther = ({ day, month }: WrittenDate): boolean => day !== null && (day !== born?.day || month !== born.month);
  return {
    ...{ events, letter, birth, own: ownDates },
    births: flatMap([...births], (date) => {
      const value = asBirth(date);
      return value ? [{ start: date.start, end: date.end, value }] : [];
    }),
    otherBirth: born?.day ? [...births].find(isOther) : undefined,
  };
}

function yearOf(date: PartialDate): number {
  return Number(date.slice(0, 4));
}

function spansTwoMonths(date: WrittenDate, limit: number): boolean {
  if (!date.week) return false;
  const year = fullYear(date, limit);
  return monthInWeek(year, date.week, MONDAY)[1] !== monthInWeek(year, date.week, FRIDAY)[1];
}

function fullYear({ year }: WrittenDate, limit: number): number {
  return year.length === 4 ? Number(year) : limit - ((limit - Number(year)) % 100);
}

function resolve(date: WrittenDate, limit: number): PartialDate | null {
  const year = fullYear(date, limit);
  const parts = date.week
    ? monthInWeek(year, date.week, WEDNESDAY)
    : [year, date.month, date.day].filter((part) => part !== null);
  const value = parts.map((part) => String(part).padStart(2, "0")).join("-");
  return isPartialDate(value) ? value : null;
}
