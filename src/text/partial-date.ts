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
