import type { EventFacts } from "../../fields/events/event.js";
import type { EventReason } from "../../fields/reasons.js";
import type { DocumentType } from "../../text/report.js";
import type { Case } from "../case.js";
import type { Signature, Verdict } from "../decision.js";
import type { EventMention } from "./mention.js";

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
