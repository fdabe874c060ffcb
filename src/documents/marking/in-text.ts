import { findWrittenDates } from "../../text/date-forms.js";
import { matchesOf } from "../../text/matches.js";
import type { Span } from "../../text/spans.js";
import { cellsOf, rowAt } from "../person/labels.js";
import { NUMBER, NUMBER_ENDS } from "../person/numbers.js";
import { is, REACH, wordsIn } from "../person/words.js";
import { LETTER, type Marked, meantBy, notAfterOtherLabel } from "./mark.js";

const NUMBERS = new RegExp(String.raw`(?:(?<![\p{L}\d])(?!PID|PIZ|ID|NR)|(?=\d))${NUMBER}`, "gu");
const DATE = String.raw`\d\d?[./]\d\d?[./]\d\d(?:\d\d)?(?!\d)`;
const VALUE = `(?!${DATE})(${NUMBER})${NUMBER_ENDS}`;
const GAP = String.raw`[.:=#|(\[ \t\xA0-]{0,40}`;
const BIRTH = String.raw`(?:[Gg]eb[a-z.]{0,10}(?: am)?|\*)[: ]{0,3}${DATE}`;
const CELL = String.raw`(?:[^\t|;\n ]| (?! )){0,80}`;
const BORDER = String.raw`(?: {0,40}[\t|;][\t ]?| {2,40})`;

export function inText(text: string, mark: Span): Marked | undefined {
  const from = Math.max(0, mark.start - REACH);
  const numbers = matchesOf(NUMBERS, text.slice(from, mark.end + REACH)).map(({ 0: written, index }) => ({
    start: from + index,
    end: from + index + written.length,
  }));
  const number = meantBy(mark, numbers);
  if (!number || findWrittenDates(text.slice(number.start, number.end))[0]?.day) return undefined;
  const before = text.slice(Math.max(0, number.start - REACH), number.start);
  const places = [underHeading(text, number), behindLabel(before), behindBirth(before), behindName(before)];
  return { number, patterns: places.flatMap((place) => (place ? place + notAfterOtherLabel() + VALUE : [])) };
}

/** The pattern for the label with which a text ends. It takes only listed words and abbreviations, so never a name. */
function labelAtEnd(text: string): string | undefined {
  const [, previous, compound] = /(?:(\p{L}+)\.? )?(\p{L}+(?:\.?[-_]\p{L}+|\.\p{L}+)*)[^\p{L}\d]*$/u.exec(text) ?? [];
  const words = wordsIn(compound ?? "");
  const isAbbreviation = /(?:^|[\n\t|,;]| {2}) ?\p{Lu}{2,3}:\s*$/u.test(text);
  if (!isAbbreviation && !is(words.at(-1), "markable", "patient", "patient-number")) return undefined;
  const isBare = words.length === 1 && is(words[0], "number");
  if ([...words, isBare ? previous : undefined].some((word) => is(word, "other-number"))) return undefined;
  const label = previous && is(previous, "qualifier", "patient") ? [previous, ...words] : words;
  return `(?<!${LETTER}\\.?-?)${notAfterOtherLabel()}${label.join("[._ -]{0,3}")}`;
}

function behindLabel(before: string): string | undefined {
  const label = labelAtEnd(before);
  const isBelow = /\n\s*$/.test(before);
  return label && label + GAP + (isBelow ? String.raw`\r?\n[ \t]{0,40}` : "");
}

function underHeading(text: string, number: Span): string | undefined {
  const row = rowAt(text, number.start);
  const header = row && row.start > 0 ? rowAt(text, row.start - 1) : undefined;
  if (!row || !header || /\d/.test(text.slice(header.start, header.end))) return undefined;
  const column = cellsOf(text, row).findIndex(({ start }) => start === number.start);
  const heading = cellsOf(text, header)[column];
  const label = heading && labelAtEnd(text.slice(heading.start, heading.end));
  const cells = `^ {0,40}(?:${CELL}${BORDER}){${column}}`;
  return label && String.raw`${cells}${label}[^\d\n]{0,300}\n${cells}`;
}

/** `geb. 01.02.1950 / 4711`. Behind a comma it could be a postcode. */
function behindBirth(before: string): string | undefined {
  const sign = new RegExp(`${BIRTH}\\)? ?([/(|#·\\t[]) ?$`).exec(before)?.[1];
  return sign && `${BIRTH}\\)? ?\\${sign} ?`;
}

/** `Patient: Probe, Erika (4711)`. */
function behindName(before: string): string | undefined {
  const [, start = "", sign] = /([^\n:]*:)[^\d\n:]{1,60}([/(|#[]) ?$/.exec(before) ?? [];
  const label = labelAtEnd(start);
  return label && sign && `${label}\\.?:[^\\d\\n:]{1,60}\\${sign} ?`;
}
