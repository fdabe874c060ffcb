import { readEvents } from "../../extraction/events/read-events.js";
import { findWording } from "../../extraction/evidence.js";
import { askAboutEvents } from "../../extraction/guided/events/inquiry.js";
import { isGrave } from "../../extraction/guided/events/leads.js";
import type { GuidedReaders } from "../../extraction/guided/guided-method.js";
import { analyse } from "../../extraction/letter.js";
import type { Ask } from "../../extraction/method.js";
import { rulesExtractor } from "../../extraction/rules/extractor.js";
import { settle } from "../../extraction/settle.js";
import type { AnnotatedEvent } from "../../fields/annotation.js";
import type { DocumentEvent } from "../../fields/events/event.js";
import { areCompatible, type PartialDate } from "../../text/partial-date.js";
import type { Reading } from "../../text/reading.js";
import { overlap } from "../../text/spans.js";
import type { Observation } from "./tally.js";

/** Who was right about each event that the model was asked about. A date counts only for a real event of the rules. */
export async function observeEvents(
  { coding, eventPrompts }: GuidedReaders,
  reading: Reading,
  ask: Ask,
  labels: AnnotatedEvent[],
  patient: string,
): Promise<Observation[]> {
  const letter = analyse(reading, coding);
  const proposed = rulesExtractor(letter);
  const [{ tumors }, proposals] = [settle(letter, proposed, []), proposed.values];
  const events = readEvents(letter, tumors, { proposals });
  const opinions = await askAboutEvents({ letter, tumors, events, proposals }, eventPrompts, [], ask);
  const truths = matchLabels(reading.text, [...new Set([...events, ...opinions.map(({ event }) => event)])], labels);
  return opinions.flatMap(({ event, happened, date }) => {
    const truth = truths.get(event);
    const observations: Observation[] = [];
    if (happened) {
      const isReal = truth !== undefined;
      const [modelRight, rulesRight] = [happened.value === isReal, events.includes(event) === isReal];
      observations.push({ ...happened.situation, patient, probability: happened.probability, modelRight, rulesRight });
    }
    if (date && truth) {
      const [modelRight, rulesRight] = [isDateOf(truth, date.value?.value ?? null), isDateOf(truth, event.date)];
      observations.push({ ...date.situation, patient, probability: date.probability, modelRight, rulesRight });
    }
    return observations;
  });
}

/** It names the label's month at least, and no other day. */
function isDateOf({ date }: AnnotatedEvent, value: PartialDate | null): boolean {
  if (date === null || value === null) return date === value;
  return value.startsWith(date.slice(0, 7)) && areCompatible(date, value);
}

/** Each label belongs to at most one event of its kind, by the surest sign first. */
function matchLabels(
  text: string,
  events: DocumentEvent[],
  labels: AnnotatedEvent[],
): Map<DocumentEvent, AnnotatedEvent> {
  const isQuoted = ({ evidence }: DocumentEvent, { quote }: AnnotatedEvent): boolean => {
    const span = quote === null ? null : findWording(text, { start: 0, end: text.length }, quote);
    return span !== null && overlap(evidence.event, span);
  };
  const signs: ((event: DocumentEvent, label: AnnotatedEvent) => boolean)[] = [
    (event, label) => isDateOf(label, event.date) && isQuoted(event, label),
    (event, label) => isDateOf(label, event.date),
    isQuoted,
    // A label quotes only one of an event's wordings, so it may be this event under another date, or under none.
    (event, label) => isGrave(event.kind) || event.date === null || label.date === null,
  ];
  const truths = new Map<DocumentEvent, AnnotatedEvent>();
  const free = new Set(labels);
  for (const sign of signs) {
    for (const event of events.filter((one) => !truths.has(one))) {
      const isOfSite = ({ values }: AnnotatedEvent): boolean => (event.values.site ?? values.site) === values.site;
      const label = [...free].find((one) => one.kind === event.kind && isOfSite(one) && sign(event, one));
      if (!label) continue;
      truths.set(event, label);
      free.delete(label);
    }
  }
  return truths;
}
