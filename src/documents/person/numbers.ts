import { findWrittenDates } from "../../text/date-forms.js";
import { isLegible, type Reading } from "../../text/reading.js";
import type { Stated } from "../../text/spans.js";
import { findLabelled, type Labelled, labelPattern } from "./labels.js";
import { anyOf, is, isOfAnother, lineBefore, WITHIN_LABEL, wordsIn } from "./words.js";

/** `4711`, `P-004711`, `12/3456`. It works without the flag `u`, as stored patterns must. */
export const NUMBER = String.raw`(?:[A-Z]{1,3}-?)?\d[\dA-Z]{0,24}(?:[-/.]\d[\dA-Z]{0,24}){0,3}`;
/** No more of the number follows, be it behind a hyphen or as a further group of digits. A date may. */
export const NUMBER_ENDS = String.raw`(?![\dA-Za-z]|[-/.]\d|-[A-Za-z]| \d+(?![\d./]))`;

const VALUE = new RegExp(String.raw`^(?:\d{1,3}(?: \d{3}){1,3}|${NUMBER})${NUMBER_ENDS}`);
/** Shorter numbers in a sentence count patients: `Patient Nr. 3`. */
const SHORTEST_IN_PROSE = 4;

let label: RegExp | undefined;

/** The distinct patient numbers behind the usual labels, each where it first stands. Leading zeros make no other one. */
export function findPatientNumbers(reading: Reading): Stated[] {
  label ??= labelPattern(`(?:${anyOf("patient")}${WITHIN_LABEL}${anyOf("number")}|${anyOf("patient-number")})`);
  const numbers = new Map<string, Stated>();
  for (const labelled of findLabelled(reading.text, label)) {
    const written = VALUE.exec(labelled.value)?.[0];
    if (!written || !isNumber(written, labelled) || isForeign(reading, labelled)) continue;
    const number = { start: labelled.start, end: labelled.start + written.length, value: written.replaceAll(" ", "") };
    const key = number.value.replace(/^0+/, "");
    if (key !== "" && !numbers.has(key) && isLegible(reading, number)) numbers.set(key, number);
  }
  return [...numbers.values()];
}

/** `Z.n. PID 2019` is a pelvic inflammatory disease. */
function isNumber(written: string, { isCertain }: Labelled): boolean {
  const [date] = findWrittenDates(written);
  const isDate = date !== undefined && date.end - date.start === written.length;
  return isCertain ? !isDate || date.day === null : !isDate && written.length >= SHORTEST_IN_PROSE;
}

/** In `Fall-Nr./Pat.-Nr.: 12/34` the label stands for only a part of the value. */
function isForeign(reading: Reading, { label }: Labelled): boolean {
  const before = lineBefore(reading.text, label.start);
  if (/(?:\p{L}\.?\/|(?:nr\.?|nummer) \/) ?$/iu.test(before)) return true;
  const previous = /\p{L}\.?[ -]$/u.test(before) ? wordsIn(before).at(-1) : undefined;
  return is(previous, "foreign") || isOfAnother(reading, label.end);
}
