import { type EventFacts, lackingValues, unknownValues } from "../../fields/events/event.js";
import type { EventReason } from "../../fields/reasons.js";
import type { DocumentType } from "../../text/report.js";
import type { Case } from "../case.js";
import type { Signature, Verdict } from "../decision.js";
import type { EventFields, EventMention } from "./mention.js";

/** An event that the hospital has documented already. */
export interface DocumentedEvent extends EventFacts {
  /** The hospital's own, where its file gives one. */
  id: string | null;
}

export interface EventSource {
  case: Pick<Case, "id" | "name" | "file" | "date"> & { type: DocumentType | null };
  mention: EventMention;
}

/** One event, however many letters name it. Its facts are the decided ones, and else the machine's. */
export interface PatientEvent extends EventFacts {
  /** Unique within the patient. It lasts from the first decision on. */
  id: string;
  /** Null for a death, and where the tumor is not known. */
  tumorId: string | null;
  sources: EventSource[];
  /** The latest. A rejected event stays, so that a letter that repeats it asks nothing. */
  decision: (Signature & { verdict: Verdict; action: number }) | null;
  /** Only what a person has decided, which is what a registry is told. Null unless it is confirmed. */
  confirmed: EventFacts | null;
  /** Nobody has seen it yet, or a letter has added to it since. */
  isNew: boolean;
  /** Empty unless it is new. */
  reasons: EventReason[];
  /** The keys of the values that are in doubt or in conflict. */
  doubtful: string[];
  documented: DocumentedEvent | null;
}

export function standingEvents(events: PatientEvent[]): PatientEvent[] {
  return events.filter(({ decision }) => decision?.verdict !== "rejected");
}

export function eventsIn(events: PatientEvent[], { id }: Pick<Case, "id">): PatientEvent[] {
  return events.filter(({ sources }) => sources.some((source) => source.case.id === id));
}

/**
 * The new events that keep this letter open. A closed letter has none, unless no open letter shows the event: then the
 * last one that names it opens again.
 */
export function newsIn({ events, cases }: { events: PatientEvent[]; cases: Case[] }, found: Case): PatientEvent[] {
  const isClosed = (source: EventSource): boolean => cases.some(({ id, closed }) => id === source.case.id && closed);
  return eventsIn(events, found).filter(
    ({ isNew, sources }) =>
      isNew && (!found.closed || (sources.every(isClosed) && sources.at(-1)?.case.id === found.id)),
  );
}

/** The keys of the values that its report still needs. Others report their own services. */
export function gapsIn(event: PatientEvent): string[] {
  const { decision, documented, isNew, values } = event;
  const isOurs = values.ownService !== "N" && decision?.verdict !== "rejected";
  const stated = values.ownService === "U" ? { ...values, ownService: undefined } : values;
  return isOurs && (isNew || !documented) ? lackingValues({ ...event, values: stated }) : [];
}

/** Those gaps as unknown, where they have a code for that. */
export function restOf(event: PatientEvent): EventFields {
  return gapsIn(event).length > 0 ? (unknownValues(event) as EventFields) : {};
}

export function canFill(event: PatientEvent): boolean {
  return Object.keys(restOf(event)).length > 0;
}
