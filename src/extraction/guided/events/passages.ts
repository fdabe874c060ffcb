// What the model reads about one event, and the dates that it may choose from.
import type { DateMention } from "../../../text/dates.js";
import { overlap, type Span, spanAround } from "../../../text/spans.js";
import type { Chronicle } from "../../events/chronicle.js";
import { lineAround } from "../../events/head.js";
import { indexIn, within } from "../../events/layout.js";
import { dateCandidates } from "../candidates.js";
import { type Excerpt, holds, joinPassages } from "../excerpt.js";
import type { DateOption } from "../questions.js";

/** In characters on either side: of an event's words, and of a date that stands elsewhere. */
const REACH = { event: 160, date: 50 };
/** A label such as `Procedere:` or `Familienanamnese:` tells what the lines below it are. */
const LABEL = /^[\p{L} ./-]{3,40}:/u;

/**
 * The sentence of `named`, under its paragraph's label. A sentence without a date is shown with its neighbours.
 * `date` is the one that the rules chose, which may stand anywhere in the document.
 */
export function eventPassage(chronicle: Chronicle, named: Span, date?: Span): Excerpt {
  const { text, sentences, paragraphs, times } = chronicle;
  const at = indexIn(sentences, named);
  const own = sentences[at] ?? named;
  const paragraph = paragraphs[indexIn(paragraphs, named)] ?? own;
  const neighbours = within(times, own).length > 0 ? [] : [sentences[at - 1], sentences[at + 1]];
  const shown = [own, named, ...neighbours.flatMap((one) => (one && overlap(one, paragraph) ? one : []))];
  const whole = { start: Math.min(...shown.map(({ start }) => start)), end: Math.max(...shown.map(({ end }) => end)) };
  const passages = [near(text, whole, named, REACH.event)];
  const label = LABEL.exec(text.slice(paragraph.start, paragraph.start + 41))?.[0];
  if (date && !spanAround(passages, date)) passages.push(near(text, lineAround(text, date), date, REACH.date));
  if (label) passages.push({ start: paragraph.start, end: paragraph.start + label.length });
  return joinPassages(text, passages);
}

/** The part of `unit` that is within reach of `span`, in whole words. */
function near(text: string, unit: Span, span: Span, reach: number): Span {
  let [start, end] = [Math.max(unit.start, span.start - reach), Math.min(unit.end, span.end + reach)];
  while (start > unit.start && start < span.start && /\S/.test(text.charAt(start - 1))) start++;
  while (end < unit.end && end > span.end && /\S/.test(text.charAt(end))) end--;
  return { start, end };
}

/** Of `dates`, those that the model can see. The rules may have completed `known`, so it stands for its words. */
export function datesShown(
  text: string,
  passage: Excerpt,
  named: Span,
  dates: DateMention[],
  known?: DateMention,
): DateOption[] {
  const shown = dates.filter((date) => holds(passage, date) && !(known && overlap(date, known)));
  const options = dateCandidates(text, known ? [known, ...shown] : shown, [named]);
  // `am Folgetag` may stand twice, for two days. The model could not say which it means.
  const isOffered = (option: DateOption): boolean =>
    option.value === known?.value || options.every((other) => other === option || other.written !== option.written);
  return options.filter(isOffered);
}
