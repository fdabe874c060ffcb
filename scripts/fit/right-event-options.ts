// Tells from a document's labelled events which options of a choice are right.
import { least } from "d3-array";
import type { AnnotatedDocument } from "../../dist/evaluation/annotations.js";
import { areAlike } from "../../dist/evaluation/event-scores.js";
import { gapBetween } from "../../dist/extraction/events/layout.js";
import type { EventQuestion, EventSubject } from "../../dist/extraction/events/questions.js";
import type { Option } from "../../dist/extraction/rules/scorer.js";
import type { AnnotatedEvent } from "../../dist/fields/annotation.js";
import { areCompatible } from "../../dist/text/partial-date.js";
import { overlap, type Span } from "../../dist/text/spans.js";

type Judge = (value: string | null) => boolean;

/** Whether an option with this value is right. Null where the labels do not say. */
export function eventJudgeOf(
  question: EventQuestion,
  options: Option[],
  subject: EventSubject,
  { text, annotation }: AnnotatedDocument,
): Judge | null {
  const alike = (annotation.events ?? []).filter((label) => mayBe(label, subject));
  const quoted = quotedIn(text, alike, subject);
  const { date = null, end = null, key = "" } = subject;
  const dated = alike.filter((label) =>
    date && label.date
      ? areCompatible(date.slice(0, 7), label.date) && date.length >= Math.min(7, label.date.length)
      : label.date === date,
  );
  if (question === "event") {
    const isEvent =
      dated.length > 0 ||
      (date === null && (quoted !== undefined || alike.some((label) => end !== null && label.end === end)));
    return (value) => (value === "yes") === isEvent;
  }
  const hasName = ["site", "substances", "tnm"].some((name) => name in subject.values) || subject.kind === "death";
  const label =
    question === "event-value"
      ? (dated.find((one) => one === quoted) ?? dated[0] ?? quoted)
      : (quoted ?? (hasName && alike.length === 1 ? alike[0] : undefined));
  if (!label) return null;
  switch (question) {
    case "event-date":
      return byDate(label.date, options);
    case "event-end":
      return byDate(label.end, options);
    case "event-tumor":
      return (value) => value?.slice(0, 3) === label.icd10;
    case "event-value":
      return (value) => (value === null ? label.values[key] === undefined : areAlike(value, label.values[key]));
  }
}

/** Of the subject's kind, and not told apart from it by a site, a formula or its drugs. */
function mayBe(label: AnnotatedEvent, { kind, values }: EventSubject): boolean {
  const agrees = (key: string): boolean => {
    const [one, other] = [[values[key] ?? []].flat(), [label.values[key] ?? []].flat()];
    return one.length === 0 || other.length === 0 || one.some((item) => other.some((own) => areAlike(item, own)));
  };
  return label.kind === kind && ["site", "tnm", "substances"].every(agrees);
}

/** The label whose quote is nearest to the subject, within its sentence. */
function quotedIn(
  text: string,
  labels: AnnotatedEvent[],
  { named, sentence }: EventSubject,
): AnnotatedEvent | undefined {
  const placed = labels.flatMap((label): { label: AnnotatedEvent; span: Span }[] => {
    const start = label.quote ? text.indexOf(label.quote, Math.max(0, sentence.start - label.quote.length)) : -1;
    const span = { start, end: start + (label.quote?.length ?? 0) };
    return start >= 0 && overlap(span, sentence) ? [{ label, span }] : [];
  });
  return least(placed, ({ span }) => gapBetween(span, named))?.label;
}

/** The labelled date itself where it is an option, and else any of its month. */
function byDate(date: string | null, options: Option[]): Judge {
  if (date === null || options.some(({ value }) => value === date)) return (value) => value === date;
  return (value) => value?.slice(0, 7) === date.slice(0, 7);
}
