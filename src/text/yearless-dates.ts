// Dates that lack their year, or as the start of a period even their month, and how to complete them.
import { matchesOf } from "./matches.js";
import { MONTH_NAMES, MONTHS } from "./months.js";
import { firstDayOf, isPartialDate, type PartialDate } from "./partial-date.js";
import type { Span } from "./spans.js";

export interface YearlessDate extends Span {
  month: number;
  day: number | null;
}

const MONTH = MONTHS.join("|");
const BEFORE_MONTH = "im|seit|ab|bis|von|vom|für|und|zwischen|Anfang|Mitte|Ende|letzten|vergangenen|diesen";
const YEARLESS = new RegExp(
  [
    String.raw`(?<![\p{L}\d,/]|\d[.-])(\d\d?)\.(\d\d?)(?:\.(?!\d)|(?<=(?:am|vom|bis|zum|dem|ab) \d\d\.\d\d)(?![\d.,]| ?Uhr))`,
    String.raw`(?<![\p{L}\d,/])(\d\d?)\.\s{0,2}(${MONTH})(?!\p{L})`,
    String.raw`(?<!\p{L})(${MONTH})(?!\p{L})(?:(?<=(?<!\p{L})(?:${BEFORE_MONTH})\s{1,2}\p{L}{3,9})|(?=\s?[-–]|\sbis))`,
  ].join("|"),
  "giu",
);

/** `12.02.`, `6. Dezember`, `im März`, in text order. A date with a year begins the same, so the caller leaves those out. */
export function findYearlessDates(text: string): YearlessDate[] {
  return matchesOf(YEARLESS, text).flatMap((match) => {
    const name = match[4] ?? match[5];
    const month = name ? MONTH_NAMES.findIndex((pattern) => pattern.test(name)) + 1 : Number(match[2]);
    const day = match[5] ? null : Number(match[1] ?? match[3]);
    const date = { start: match.index, end: match.index + match[0].length, month, day };
    return inYear(date, 2000) ? [date] : [];
  });
}

/** The `03` of `03–07/2021`, or the `10.` of `vom 10. bis 13.10.2023`. */
export function shortStartOf(text: string, end: Span & { value: PartialDate }): YearlessDate | null {
  const from = Math.max(0, end.start - 16);
  const match = /(?<![\p{L}\d.,/])(\d\d?)(\.?)\s?(?:[-–]|bis(?: zum)?)\s?$/u.exec(text.slice(from, end.start));
  const [, month, day] = end.value.split("-").map(Number);
  if (!match || !month || (day && !match[2])) return null;
  const [start, number] = [from + match.index, Number(match[1])];
  const span = { start, end: start + `${match[1]}${match[2]}`.length };
  const date = day ? { ...span, month, day: number } : { ...span, month: number, day: null };
  return inYear(date, 2000) ? date : null;
}

export function inYear({ month, day }: YearlessDate, year: number): PartialDate | null {
  const value = [year, month, day ?? []]
    .flat()
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
  return isPartialDate(value) ? value : null;
}

/** The latest such date that is at most `ahead` days after `limit`. */
export function latestUpTo(date: YearlessDate, limit: PartialDate, ahead = 0): PartialDate | null {
  const year = Number(limit.slice(0, 4));
  const isInTime = (value: PartialDate | null): boolean =>
    value !== null && (value.startsWith(limit) || firstDayOf(value) <= firstDayOf(limit) + ahead);
  return [year + 1, year, year - 1].map((one) => inYear(date, one)).find(isInTime) ?? null;
}

export type DateUnit = "day" | "week" | "month" | "year";
const LENGTHS = { day: 10, week: 7, month: 7, year: 4 };

/** The result is no more precise than the unit: three weeks before a day is a month. Null if `date` is too vague. */
export function shifted(date: PartialDate, by: number, unit: DateUnit): PartialDate | null {
  if (date.length === 4 && unit !== "year") return by === 0 || unit === "day" ? date : null;
  const [year = 0, month = 1, day = 15] = date.split("-").map(Number);
  const moved = {
    day: Date.UTC(year, month - 1, day + by),
    week: Date.UTC(year, month - 1, day + 7 * by),
    month: Date.UTC(year, month - 1 + by, 1),
    year: Date.UTC(year + by, 0, 1),
  }[unit];
  const value = new Date(moved).toISOString().slice(0, Math.min(date.length, LENGTHS[unit]));
  return isPartialDate(value) ? value : null;
}
