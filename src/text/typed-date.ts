import { MONTH_NAMES } from "./months.js";
import { isPartialDate, type PartialDate } from "./partial-date.js";

export type TypedDate =
  | { kind: "date"; value: PartialDate; isFuture: boolean }
  /** `impossible`: it has a date's form, but the calendar has no such day. */
  | { kind: "empty" | "unknown" | "impossible" | "unreadable" };

const YEAR = String.raw`(?<year>\d{4}|\d\d)`;
const GAP = "(?: ?[./,-] ?| )";

/** The first that fits counts: `2012` is a year and `032019` a month, though both could be read otherwise. */
const FORMS = [
  String.raw`(?<year>(?:19|20)\d\d)`,
  String.raw`(?<year>\d{4})[-/](?<month>\d\d?)(?:[-/](?<day>\d\d?))?`,
  String.raw`(?:(?<day>\d\d?)${GAP})?(?<month>\d\d?)${GAP}${YEAR}`,
  String.raw`(?:(?<day>\d\d?)${GAP}?)?(?<month>\p{L}+)${GAP}?${YEAR}`,
  String.raw`(?<month>0[1-9]|1[0-2])(?<year>(?:19|20)\d\d)`,
  String.raw`(?<day>\d\d)(?<month>\d\d)${YEAR}`,
  String.raw`(?<month>\d\d)(?<year>\d\d)`,
].map((form) => new RegExp(`^${form}$`, "u"));

/** In years. A year of two digits up to so far ahead is a slip into the future, and no diagnosis of eighty years ago. */
const AHEAD = 20;

/** Reads what a person types into a date field. `today` is a full date. */
export function parseTypedDate(typed: string, today: PartialDate): TypedDate {
  const text = typed.normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase();
  if (text === "") return { kind: "empty" };
  if ("unbekannt".startsWith(text.replace(/(?<=.)\.$/, ""))) return { kind: "unknown" };
  const { year, month, day } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  const named = MONTH_NAMES.findIndex((name) => name.test(month ?? "")) + 1;
  if (!year || (/\D/.test(month ?? "") && !named)) return { kind: "unreadable" };
  const century = year.length === 4 ? "" : Number(`20${year}`) <= Number(today.slice(0, 4)) + AHEAD ? "20" : "19";
  const rest = [named ? String(named) : month, day].flatMap((part) => part?.padStart(2, "0") ?? []);
  const value = [century + year, ...rest].join("-");
  return isPartialDate(value) ? { kind: "date", value, isFuture: value > today } : { kind: "impossible" };
}

/** `12.03.2019`, `03.2019` or `2019`. */
export function toTypedDate(date: PartialDate): string {
  return date.split("-").reverse().join(".");
}
