// Every point or period of time that a document names, resolved against the document.
import type { DateMention } from "../../text/dates.js";
import { daysApart, firstDayOf, type PartialDate } from "../../text/partial-date.js";
import { lastFrom, overlapsAny, type Span } from "../../text/spans.js";
import {
  type DateUnit,
  findYearlessDates,
  inYear,
  latestUpTo,
  shifted,
  shortStartOf,
  type YearlessDate,
} from "../../text/yearless-dates.js";
import type { Letter } from "../letter.js";
import { type Head, lineAround } from "./head.js";
import { within } from "./layout.js";
import type { Term } from "./vocabulary.js";

export interface Point extends Span {
  value: PartialDate;
  /** `completed`: its year is not written. `guessed`: and the text leaves two years to choose from. */
  form: "written" | "completed" | "guessed" | "relative";
}

/** A point, or a period from that point to `until`. */
export interface Time extends Point {
  until?: Point;
  /** What a label such as `OP-Datum:` says that it is the day of. */
  label?: string | undefined;
}

/** In days. A date without a year that is at most this far ahead of the document is an appointment. */
const AHEAD = 45;
/** In days. A date without a year that follows the one before it so soon goes on with that one's story. */
const SAME_STORY = 100;
/** In days before the document: what a letter is likely to tell of as news. */
const FRESH = 60;
/** In years: what is further from the latest date of the text is a birth, or a number that looks like a date. */
const [OLDEST_DAY, OLDEST] = [22, 50];
const TO = /^(?: {0,2}[-–—]|\s{0,2}bis(?:\s{1,2}(?:zum|einschließlich|einschl\.|Anfang|Mitte|Ende))?)\s{0,2}$/;
const AND = /^\s{1,2}und\s{1,2}(?:dem\s)?$|^ ?[|\t] ?$/;

/** The dates with a year, in text order, without those that cannot be an event's. */
export function writtenDates({ dates, reading }: Letter): DateMention[] {
  const all = [...dates.events, ...dates.own].filter(({ isPlaceholder }) => !isPlaceholder);
  const latest = all.reduce((year, { value }) => Math.max(year, Number(value.slice(0, 4))), 0);
  const isBirth = (date: DateMention): boolean =>
    date.start < 400 && date.value.length === 10 && !/(?:am|vom|ED):?\s$/.test(reading.text.slice(0, date.start));
  return all
    .filter((date) => latest - Number(date.value.slice(0, 4)) <= (isBirth(date) ? OLDEST_DAY : OLDEST))
    .sort((a, b) => a.start - b.start);
}

export function readTimes(letter: Letter, terms: Term[], written: DateMention[], head: Head): Time[] {
  const { text } = letter.reading;
  const isDated = overlapsAny([...letter.dates.events, ...letter.dates.own, ...letter.dates.births]);
  const yearless = findYearlessDates(text).filter((date) => !isDated(date));
  const isTaken = overlapsAny(yearless);
  const starts = written
    .flatMap((end) => shortStartOf(text, end) ?? [])
    .filter((one) => !isDated(one) && !isTaken(one));
  const ofRole = (role: Term["role"]): Term[] => terms.filter((term) => term.role === role);
  const [years, labels, counts] = [ofRole("year"), ofRole("day-label"), ofRole("count")];
  const yearAfter = ({ end }: Span): Term | undefined => within(years, { start: end, end: end + 3 })[0];
  const isOfDate = overlapsAny(yearless.flatMap((date) => yearAfter(date) ?? []));
  const items = [...written, ...yearless, ...starts, ...ofRole("time").filter((term) => !isOfDate(term))];
  items.sort((a, b) => a.start - b.start);

  const times: Time[] = [];
  const days = new Map<string | undefined, PartialDate>();
  const baseOf = (name: string | undefined): PartialDate | undefined => {
    const last = times.at(-1);
    if (name === "previous") return (last?.until ?? last)?.value;
    return name === "document" || name === "discharge"
      ? (days.get(name === "document" && head.subject === "pathology" ? "sampling" : name) ?? head.day?.value)
      : days.get(name);
  };
  const byTerm = (term: Term): PartialDate | null => {
    const [name, by = "0", unit = "day"] = term.value.split(" ");
    const base = baseOf(name);
    const count = by.endsWith("n") ? countIn(text, term, counts) : 1;
    return base && count ? shifted(base, count * Number(by.replace("n", "1")), unit as DateUnit) : null;
  };
  const isLinked = (a: Span, b: Span, link: RegExp): boolean =>
    b.start - a.end < 25 && link.test(text.slice(a.end, b.start));
  const resolve = (at: number, depth = 0): Pick<Point, "value" | "form"> | null => {
    const [item, next] = [items[at], items[at + 1]];
    if (!item) return null;
    if ("role" in item) return formed(byTerm(item), "relative");
    if ("value" in item) return formed(item.value, "written");
    const named = yearAfter(item);
    const year = named && byTerm(named);
    if (year) return formed(inYear(item, Number(year)), "completed");
    const end =
      next && depth < 2 && (isLinked(item, next, TO) || isLinked(item, next, AND)) && resolve(at + 1, depth + 1);
    if (end) return formed(latestUpTo(item, end.value), end.form === "guessed" ? "guessed" : "completed");
    return complete(text, item, times.at(-1), head.day?.value);
  };
  for (const [at, item] of items.entries()) {
    const resolved = resolve(at);
    const last = times.at(-1);
    if (!resolved || item.start < ((last?.until ?? last)?.end ?? 0)) continue;
    const point = { start: item.start, end: ("month" in item && yearAfter(item)?.end) || item.end, ...resolved };
    const isPeriod =
      last &&
      !last.until &&
      firstDayOf(last.value.slice(0, point.value.length)) <= firstDayOf(point.value) &&
      (isLinked(last, point, TO) || (isLinked(last, point, AND) && isEnumeratedPeriod(text, last, point)));
    if (isPeriod) last.until = point;
    else times.push({ ...point, label: labelOf(text, point, labels, last) });
    const label = times.at(-1)?.label;
    if (label === "admission" && isPeriod) days.set("discharge", point.value);
    else if (label && !days.has(label)) days.set(label, point.value);
  }
  return times;
}

function formed(value: PartialDate | null, form: Point["form"]): Pick<Point, "value" | "form"> | null {
  return value === null ? null : { value, form };
}

/** `zwischen 10/23 und 01/24`, `im März und April`, or two cells of a row; but not `ED 2010 und 2015`. */
function isEnumeratedPeriod(text: string, from: Point, to: Point): boolean {
  const before = text.slice(Math.max(0, from.start - 14), from.start);
  const isCell = /[|\t]/.test(text.slice(from.end, to.start)) && from.value.length === 10;
  return (
    /zwischen (?:dem )?$/.test(before) || ((isCell || /im\s$/.test(before)) && daysApart(from.value, to.value) < 70)
  );
}

/** A date without a year is the latest such day before the document, unless it goes on from an older date. */
function complete(
  text: string,
  date: YearlessDate,
  previous: Time | undefined,
  day: PartialDate | undefined,
): Pick<Point, "value" | "form"> | null {
  const before = previous?.until ?? previous;
  const recent = day ? latestUpTo(date, day, AHEAD) : null;
  if (!before || (recent && /\n\s*\n/.test(text.slice(before.end, date.start)))) return formed(recent, "completed");
  const isYear = before.value.length === 4;
  const told = isYear ? inYear(date, Number(before.value)) : latestUpTo(date, before.value, recent ? SAME_STORY : 270);
  if (!recent) return formed(told, "guessed");
  const goesOn = told !== null && !isYear && told < recent && told >= before.value.slice(0, 7);
  // A day of the last weeks is seldom a coincidence, unless the story is told day by day.
  const isFresh = date.day !== null && day !== undefined && daysApart(recent, day) <= FRESH;
  const isDayByDay = told !== null && before.value.length === 10 && daysApart(told, before.value) <= FRESH / 2;
  return goesOn && (!isFresh || isDayByDay) ? formed(told, "guessed") : formed(recent, "completed");
}

/** The number in `vor drei Jahren`. */
function countIn(text: string, term: Term, counts: Term[]): number {
  return Number(within(counts, term)[0]?.value ?? /\d+/.exec(text.slice(term.start, term.end))?.[0] ?? 0);
}

/** The label that stands before the date on its line, with no other date between. */
function labelOf(text: string, point: Point, labels: Term[], previous: Time | undefined): string | undefined {
  const label = lastFrom(labels, point.start);
  if (!label || point.start - label.end > 32 || label.start < (previous?.end ?? 0)) return undefined;
  return label.start >= lineAround(text, point).start ? label.value : undefined;
}
