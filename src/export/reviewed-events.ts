// Events as people have left them, in the shape of the machine's.
import type { Case } from "../cases/case.js";
import type { Signature, Verdict } from "../cases/decision.js";
import { eventsIn, type PatientEvent, standingEvents } from "../cases/events/event.js";
import { toFields } from "../cases/events/mention.js";
import { type Patient, tumorOf } from "../cases/patient.js";
import { areSameValue, type DocumentEvent } from "../fields/events/event.js";
import { pick } from "../fields/values.js";

export interface ReviewedEvent extends Omit<DocumentEvent, "evidence"> {
  /** Empty where a person has added it. */
  evidence: Partial<DocumentEvent["evidence"]>;
  eventId: string;
  decision: (Signature & { verdict: Verdict }) | null;
  /** The names of its letters. The quotations are from the first. */
  documents: string[];
}

/** With the values of all its letters. */
export function mergedEvent(event: PatientEvent, tumor: number | null): ReviewedEvent {
  const { id, sources, decision, reasons, doubtful } = event;
  const lead = sources.find(({ mention }) => mention.machine?.date === event.date) ?? sources[0];
  const read = lead?.mention.machine;
  const [own, merged] = [read ? toFields(read) : {}, toFields(event)];
  const quotes = Object.entries(read?.evidence ?? {}).filter(([key]) => areSameValue(own[key], merged[key]));
  const confidences = sources.flatMap(({ mention }) => mention.machine?.confidence ?? []);
  return {
    ...{ kind: event.kind, tumor, ...pick(event, ["date", "end", "values"]) },
    confidence: confidences.length > 0 ? Math.max(...confidences) : null,
    ...{ needsReview: reasons.length > 0, reasons, doubtful, evidence: Object.fromEntries(quotes), eventId: id },
    decision: decision && pick(decision, ["verdict", "by", "at"]),
    documents: [...new Set([lead, ...sources].flatMap((source) => source?.case.name ?? []))],
  };
}

/** As this letter has them, unless a person has decided. `mentions` are the ids of the tumors that its result lists. */
export function eventsOfLetter(patient: Patient, found: Case, mentions: number[]): ReviewedEvent[] {
  const events = standingEvents(eventsIn(patient.events, found));
  return found.events.flatMap((mention) => {
    const event = events.find(({ sources }) =>
      sources.some((one) => one.mention.key === mention.key && one.case.id === found.id),
    );
    const isOwn = event?.sources.some((one) => one.case.id === found.id && one.mention.machine);
    if (!event || (isOwn && !mention.machine)) return [];
    const isOfEvent = (id: number): boolean =>
      event.decision ? tumorOf(patient, id)?.tumorId === event.tumorId : id === mention.tumor;
    const tumor = mentions.some(isOfEvent) ? mentions.findIndex(isOfEvent) : null;
    const sources = [{ case: { ...found, type: null }, mention }];
    if (!event.decision && mention.machine)
      return { ...mention.machine, tumor, eventId: event.id, decision: null, documents: [found.name] };
    return mergedEvent({ ...event, ...event.confirmed, sources, reasons: [], doubtful: [] }, tumor);
  });
}

/** Those of one tumor, or with null those of none. */
export function eventsOfTumor({ events }: Patient, tumorId: string | null): ReviewedEvent[] {
  return standingEvents(events)
    .filter((event) => event.tumorId === tumorId)
    .map((event) => mergedEvent(event, tumorId === null ? null : 0));
}
