import { matchesOf } from "../../text/matches.js";
import type { Reading } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import { findLabelled, type Labelled, labelPattern } from "./labels.js";
import type { Name } from "./same-name.js";
import { anyOf, is, isOfAnother, lineBefore, REACH, type Role } from "./words.js";

/** A place that names the patient. */
export interface Naming extends Name, Span {
  /** By `Frau`, `Herr` or `Patientin` before the name. `Patient` is said of women too. */
  sex: "M" | "W" | null;
}

const PIECE = /[\p{L}\p{M}][\p{L}\p{M}'’]*(?:-[\p{L}\p{M}]+)*\.?|\d+|\t| {3}|\S/gu;
const INTRODUCTION =
  /\b(?:berichten?|Bericht)\b[^.\n]{0,60}?\s(?:über|ueber|von)\s+(?:(?:unsere?|Ihre?|den|die|dem|der|gemeinsame?|o\. ?g\.)[mnr]?\s+){0,3}(?=Pat|Herr|Frau)/g;
/** What may stand between a name and the date of birth: a case number, a birth name, the sex, and the date's label. */
const BEFORE_BIRTH =
  /(?:[,( ]+(?:[\p{L}.-]{2,20}[:. ]{1,3}\d{4,}\)?|geb(?:\.|orene) \p{Lu}[\p{L}-]+\)?|[mw]\)?|männlich|weiblich)){0,3}[\s,(·|–-]*(?:\*|(?<!\p{L})(?:[gG]eb|Jahrgang|Jg)[\p{L}. -]{0,12})[:\s]*$/u;
const MOST_WORDS = 5;
/** A letter names its patient early. It bounds the work on a list of thousands. */
const MOST_PLACES = 20;

let labels: Record<"name" | "surname" | "first-names", RegExp> | undefined;

/** Each place that names the patient: behind a label, in `wir berichten über …`, or before a date of birth. */
export function findNamings(reading: Reading, births: Span[]): Naming[] {
  const { text } = reading;
  const introduced = matchesOf(INTRODUCTION, text)
    .slice(0, MOST_PLACES)
    .map(({ 0: words, index }) => index + words.length)
    .filter((start) => !isOfAnother(reading, start))
    .map((start) => nameIn(text, { start, end: start + REACH }))
    // `Wir berichten über den von Herrn Dr. Probe erhobenen Befund.`
    .filter((naming) => naming?.firstNames || !naming?.hasTitle);
  const born = births.slice(0, MOST_PLACES).map((birth) => nameBefore(text, birth));
  return [...labelledNames(reading), ...born, ...introduced].filter((naming) => naming !== undefined);
}

function labelledNames(reading: Reading): (Naming | undefined)[] {
  const { text } = reading;
  const patternOf = (role: Role): RegExp => labelPattern(anyOf(role));
  labels ??= { name: patternOf("name"), surname: patternOf("surname"), "first-names": patternOf("first-names") };
  const opensCell = ({ label }: Labelled): boolean =>
    /(?:^\uFEFF?|[\t|;·]|\d,?|\S {2}) *$/.test(lineBefore(text, label.start));
  const [names = [], surnames = [], firstNames = []] = Object.values(labels).map((pattern) =>
    findLabelled(text, pattern)
      .filter(({ isCertain }) => isCertain)
      .slice(0, MOST_PLACES)
      .filter((found) => !isOfAnother(reading, found.label.end)),
  );
  const whole = ({ start, end }: Span): string => text.slice(start, end);
  const given = firstNames.filter(({ label }) => !/name[ ,/]{1,3}$/i.test(lineBefore(text, label.start)));
  const first = given[0] && nameIn(text, given[0]);
  return [...surnames, ...names.filter(opensCell)].map((found) => {
    const naming = nameIn(text, found);
    const label = whole(found.label);
    // A bare `Name:` also stands above a signature.
    if (!naming || (naming.hasTitle && /^name$/i.test(label))) return undefined;
    const sex = naming.sex ?? (is(label, "woman") ? "W" : null);
    const isSurname = surnames.includes(found) || (first !== undefined && /^name$/i.test(label));
    if (isSurname) return { ...naming, sex, surname: whole(naming), firstNames: first ? whole(first) : null };
    // `Patient: Raucher` names nobody.
    return naming.firstNames || naming.sex || /name/i.test(label) ? { ...naming, sex } : undefined;
  });
}

function nameBefore(text: string, birth: Span): Naming | undefined {
  const from = Math.max(0, birth.start - REACH);
  const end = from + text.slice(from, birth.start).search(BEFORE_BIRTH);
  if (end < from) return undefined;
  const line = lineBefore(text, end);
  const pieces = matchesOf(PIECE, line);
  const isOpener = (word: string): boolean => is(word, "woman", "man", "patient", "title");
  const stop = pieces.findLastIndex(({ 0: word }) => isOpener(word) || !(isNameWord(word) || isJoint(word)));
  const opener = pieces.findLastIndex(({ 0: word }, at) => at <= stop && !isOpener(word)) + 1;
  // A word behind a number is a town, and one behind another label is that label's value.
  const [before, label] = [pieces[opener - 1]?.[0] ?? "", pieces[opener - 2]?.[0] ?? ""];
  const isOtherValue = /^\d{4,5}$/.test(before) || (before === ":" && !/^betr/i.test(label));
  if (isOtherValue && opener > stop) return undefined;
  const first = pieces.slice(opener).find(({ 0: word }) => /^\p{Lu}/u.test(word));
  const naming = first && nameIn(text, { start: end - line.length + first.index, end }, true);
  return naming && naming.end >= end - 1 && (naming.firstNames || opener <= stop) ? naming : undefined;
}

function isJoint(word: string): boolean {
  return word === "," || is(word, "particle");
}

function isNameWord(word: string): boolean {
  const isLabel = is(word, "no-name", "patient", "patient-number", "birth", "sex", "name", "first-names", "surname");
  return /^\p{Lu}/u.test(word) && !isLabel && !/-(?:Nr|ID)\.?$/i.test(word);
}

/** The name at the start of a span, behind any forms of address. `isWhole`: the span is known to end with the name. */
function nameIn(text: string, span: Span, isWhole = false): (Naming & { hasTitle: boolean }) | undefined {
  const [line = ""] = text.slice(span.start, span.end).split(/[\r\n]/, 1);
  const pieces = matchesOf(PIECE, line);
  const words = pieces.map(([word]) => word);
  const isOpener = (word: string): boolean =>
    word.split("-").every((part) => is(part, "woman", "man", "patient", "title")) || word === "," || word === "-";
  const from = words.findIndex((word) => !isOpener(word));
  if (from < 0) return undefined;
  const openers = words.slice(0, from);
  const to = from + lengthOfName(words.slice(from), isWhole);
  const [first, last] = [pieces[from], pieces[to - 1]];
  const name = splitName(words.slice(from, to));
  if (!name || !first || !last) return undefined;
  const [isWoman, isMan] = [openers.some((word) => is(word, "woman")), openers.some((word) => is(word, "man"))];
  return {
    ...name,
    start: span.start + first.index,
    end: span.start + last.index + withoutStop(last[0]).length,
    sex: isWoman === isMan ? null : isWoman ? "W" : "M",
    hasTitle: openers.some((word) => is(word, "title")),
  };
}

const isInitial = (word: string): boolean => /^\p{Lu}\p{Ll}?\.$/u.test(word);
const withoutStop = (word: string): string => (isInitial(word) ? word : word.replace(/\.$/, ""));

function lengthOfName(words: string[], isWhole: boolean): number {
  let length = 0;
  let comma: number | undefined;
  for (const [at, word] of words.entries()) {
    const next = words[at + 1] ?? "";
    if (word === ",") {
      const names = words.slice(0, at).filter((one) => !is(one, "particle"));
      if (comma !== undefined || length < at || (names.length > 1 && !isWhole)) break;
      comma = at;
    } else if (isNameWord(word) && next !== ":") {
      // `Frau Probe, Am Markt 3`: what follows the comma is an address.
      if (comma !== undefined && /^\d{1,3}$/.test(next) && words[at + 2] !== ".") return comma;
      length = at + 1;
      if (word !== withoutStop(word)) break;
    } else if (!is(word, "particle", "title")) break;
  }
  return length;
}

/** `Probe, Erika`, `PROBE Erika` or `Erika von Probe`. */
function splitName(written: string[]): Name | undefined {
  const words = written.filter((word) => !is(word, "title")).map(withoutStop);
  if (words.filter((word) => !isJoint(word)).length > MOST_WORDS || words.every(isInitial)) return undefined;
  const name = (surname: string[], firstNames: string[]): Name => ({
    surname: surname.join(" ") || null,
    firstNames: firstNames.join(" ") || null,
  });
  const comma = words.indexOf(",");
  if (comma >= 0) return name(words.slice(0, comma), words.slice(comma + 1));
  const capitals = words.filter((word) => /^[\p{Lu}ß'’-]{2,}$/u.test(word));
  const others = words.filter((word) => !capitals.includes(word));
  if (capitals.length > 0 && !others.every(isJoint)) return name(capitals, others);
  const particle = words.findIndex(isJoint);
  const at = particle >= 0 && particle < words.length - 1 ? particle : words.length - 1;
  return name(words.slice(at), words.slice(0, at));
}
