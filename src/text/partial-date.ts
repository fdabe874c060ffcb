import { isExists } from "date-fns/isExists";

/** `2019`, `2019-03` or `2019-03-12`: a date keeps the precision that the letter gives it. */
export type PartialDate = string;

const SHAPE = /^(19\d\d|20\d\d)(?:-(\d\d)(?:-(\d\d))?)?$/;

export function isPartialDate(value: string): boolean {
  const [, year, month = "01", day = "01"] = SHAPE.exec(value) ?? [];
  return year !== undefined && isExists(Number(year), Number(month) - 1, Number(day));
}

/** Whether both can mean the same day, as `2019` and `2019-03` can. */
export function areCompatible(a: PartialDate, b: PartialDate): boolean {
  return a.startsWith(b) || b.startsWith(a);
}

const DAY = 864e5;

/** The first day that the date can mean, counted from 1970. */
export function firstDayOf(date: PartialDate): number {
  return Date.parse(date) / DAY;
}

export function lastDayOf(date: PartialDate): number {
  const [year = 0, month = 12, day] = date.split("-").map(Number);
  return day ? firstDayOf(date) : Date.UTC(year, month, 0) / DAY;
}

/** The fewest days that can lie between both. */
export function daysApart(a: PartialDate, b: PartialDate): number {
  return Math.max(0, firstDayOf(a) - lastDayOf(b), firstDayOf(b) - lastDayOf(a));
}
