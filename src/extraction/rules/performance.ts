import { max } from "d3-array";
import { findPerformance } from "../../oncology/performance.js";
import { firstDayOf, lastDayOf } from "../../text/partial-date.js";
import type { Stated } from "../../text/spans.js";
import { isMark, type Token } from "../../text/tokens.js";
import { findWordings } from "../../text/wordings.js";
import { type Letter, positioned, type TokenPosition } from "../letter.js";
import type { Diagnosis } from "./diagnosis.js";
import { isOfPatient, tokensAfter, tokensBefore, until } from "./neighbours.js";

const LIST = "fields/performance";
/** In days, before and after the first diagnosis. */
const [EARLIEST, LATEST] = [30, 60];
/** Bounds the work on a long text. */
const MOST_GRADES = 20;

/**
 * The ECOG grade at the first diagnosis: one that the letter calls so, or else the only one that is stated in those
 * weeks. A grade without a date of its own is as old as the letter, unless it shares a sentence with the diagnosis's.
 */
export function performanceOf({ letter, target, date, isOnly }: Diagnosis): Stated | undefined {
  const { text } = letter.reading;
  const grades = positioned(letter.sentences, findPerformance(text).slice(0, MOST_GRADES))
    .filter(isOfPatient)
    .map((grade) => ({ ...grade, ...clauseOf(letter, grade) }))
    .filter(({ words }) => findWordings(LIST, "unless", words).length === 0);
  const called = grades.filter(({ words }) => findWordings(LIST, "at-diagnosis", words).length > 0);
  const isOwn = ({ sentence }: TokenPosition): boolean =>
    isOnly || target.mentions.some((one) => one === letter.contexts.get(sentence)?.topic);
  const isTreated = grades.length > 0 && findWordings(LIST, "treated", text).length > 0;
  const isThen = (when: string | null): boolean =>
    when !== null &&
    date !== undefined &&
    lastDayOf(when) - firstDayOf(date.value) <= LATEST &&
    lastDayOf(date.value) - firstDayOf(when) <= EARLIEST;
  const isInEntry = ({ sentence, when }: (typeof grades)[number]): boolean =>
    when === undefined && date !== undefined && sentence.start <= date.start && date.end <= sentence.end;
  const timely = grades.filter(
    (grade) =>
      !called.includes(grade) && (isInEntry(grade) || isThen(grade.when ?? (isTreated ? null : dayOf(letter)))),
  );
  const [first, ...others] = called.some(isOwn) ? called.filter(isOwn) : timely;
  return others.every(({ value }) => value === first?.value) ? first : undefined;
}

function clauseOf(letter: Letter, grade: Stated & TokenPosition): { words: string; when: string | undefined } {
  const endsClause = (token: Token): boolean => isMark(token, ",;");
  const start = until(tokensBefore(grade).reverse(), endsClause).at(-1)?.start ?? grade.start;
  const end = until(tokensAfter(grade), endsClause).at(-1)?.end ?? grade.end;
  const dated = letter.datePlaces.findLast((date) => date.sentence === grade.sentence && date.start < end);
  const isOfGrade = dated && (dated.start >= start || dated.at === 0);
  return { words: letter.reading.text.slice(start, end), when: isOfGrade ? dated.value : undefined };
}

/** A board's protocol has no letter's date, but names its day in the heading. Else the text's latest date stands in. */
function dayOf({ dates, datePlaces, sentences }: Letter): string | null {
  const [first] = datePlaces;
  const isInHeading =
    first !== undefined &&
    sentences.slice(0, 2).includes(first.sentence) &&
    findWordings(LIST, "meeting", first.sentence.tokens.map(({ text }) => text).join(" ")).length > 0;
  return (
    dates.letter ??
    (isInHeading && !first.sentence.prose ? first.value : (max(datePlaces, ({ value }) => value) ?? null))
  );
}
