// What a document says of itself: its day, what it reports on, and the stay that it sums up.
import type { DateMention } from "../../text/dates.js";
import { overlap, type Span } from "../../text/spans.js";
import { hasSalutation } from "../../text/text-lines.js";
import type { Letter } from "../letter.js";
import { within } from "./layout.js";
import type { EventRole, Term } from "./vocabulary.js";

const SUBJECTS = ["pathology", "operation", "board", "imaging", "radiotherapy", "death", "letter"] as const;
/** What a document reports on at first hand. */
export type Subject = (typeof SUBJECTS)[number];

export interface Head {
  subject: Subject;
  /** Where the body begins. */
  end: number;
  /** When it was written. */
  day: DateMention | undefined;
}

/** In characters. */
const LONGEST_HEAD = 600;
/** So many steps of an operation make a text its report. */
const FEWEST_STEPS = 3;
const OF_EVENTS: EventRole[] = ["operation", "radiotherapy", "systemic", "substance", "regimen", "histology", "status"];

/** `dates` are in text order, and include the letter's own. */
export function readHead(letter: Letter, terms: Term[], dates: DateMention[]): Head {
  const { text } = letter.reading;
  const named = letter.mentions.find(({ status, kind }) => status !== "name" && kind !== "bare");
  const end = Math.min(LONGEST_HEAD, named ? lineAround(text, named).start : text.length);
  const titles = within(terms, { start: 0, end }).filter((term) => term.role === "report" && isInTitle(text, term));
  const isOwnDay = (date: DateMention): boolean => {
    const line = lineAround(text, date);
    const roles = within(terms, line).map(({ role }) => role);
    const opensEntry = line.start === date.start && /\p{L}/u.test(text.slice(date.end, line.end));
    if (date.value.length < 10 || opensEntry || roles.includes("plan")) return false;
    if (roles.includes("report") || roles.includes("day-label")) return true;
    const isOfBody = roles.some((role) => OF_EVENTS.includes(role) || role === "examination");
    return date.start < end && !isOfBody && !letter.mentions.some((mention) => overlap(mention, line));
  };
  const own =
    letter.dates.own.length > 0 ? letter.dates.own : within(dates, { start: 0, end: end || 80 }).filter(isOwnDay);
  const day = own.toSorted((a, b) => b.value.localeCompare(a.value))[0];
  const steps = new Set(terms.flatMap(({ role, start, end }) => (role === "theatre" ? text.slice(start, end) : [])));
  const isUntitledReport =
    steps.size >= FEWEST_STEPS && !hasSalutation(text) && !titles.some(({ value }) => value === "letter");
  const subject = subjectOf(letter, titles);
  return { subject: subject === "letter" && isUntitledReport ? "operation" : subject, end, day };
}

function subjectOf({ type, reading }: Letter, titles: Term[]): Subject {
  const named = SUBJECTS.filter((subject) => titles.some(({ value }) => value === subject));
  // A protocol or a pathologist's report may have the parts of a radiologist's.
  if (type === "imaging") return named[0] === "pathology" || named[0] === "board" ? named[0] : type;
  if (type !== "letter") return type;
  const mayGreet = named.find((subject) => subject === "radiotherapy" || subject === "death");
  if (mayGreet && named[0] !== "board") return mayGreet;
  const isLetter = named.includes("letter") || (named.length > 0 && hasSalutation(reading.text));
  return isLetter ? "letter" : (named[0] ?? "letter");
}

/** Not in prose, and not in a field that names the sender of a specimen or those who were present. */
function isInTitle(text: string, term: Term): boolean {
  const line = lineAround(text, term);
  return line.end - line.start < 120 && !text.slice(line.start, term.start).includes(":");
}

/** The line as it is written, without the lines that it wraps into. */
export function lineAround(text: string, { start, end }: Span): Span {
  const from = Math.max(0, start - LONGEST_HEAD);
  const after = text.slice(end, end + LONGEST_HEAD);
  const rest = after.indexOf("\n");
  return { start: from + text.slice(from, start).lastIndexOf("\n") + 1, end: end + (rest < 0 ? after.length : rest) };
}
