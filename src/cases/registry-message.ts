// One message to a cancer registry, as an export writes it and an import reads it.
import { group } from "d3-array";
import type { FieldKey } from "../fields/values.js";
import { hashJson } from "../files/hash.js";
import type { DocumentedEvent } from "./events/event.js";

/** The element of oBDS for each kind of event that has a message of its own. */
export const MESSAGE_TYPES = {
  operation: "OP",
  radiotherapy: "ST",
  "systemic-therapy": "SYST",
  course: "Verlauf",
  board: "Tumorkonferenz",
  death: "Tod",
} as const;

export type MessageType = "Diagnose" | (typeof MESSAGE_TYPES)[keyof typeof MESSAGE_TYPES];

/** The editions that its codes are from. */
export type Versions = Partial<
  Record<"icd" | "morphology" | "topography" | "tnm" | "ops" | "atc" | "eventIcd", string | undefined>
>;

export type EarlierTumor = Partial<Record<"label" | "code" | "icdVersion" | "year", string | undefined>>;

export interface RegistryMessage {
  /** A later message with the same id replaces it. */
  id: string;
  type: MessageType;
  tumorId: string;
  /** Code, side and date, the reason for reporting and the own service. A diagnosis has its further fields too. */
  tumor: Partial<Record<FieldKey | "morphology" | "topography", string | null | undefined>>;
  /** The `Meldeanlass`, in the types that have one. */
  occasion?: string | undefined;
  versions: Versions;
  /** The event that it reports, and the histology, stages and metastases that go with it. */
  events: DocumentedEvent[];
  earlier?: EarlierTumor[];
}

/** The same in every export, so that a registry takes a second message as a correction. `item` is a delivery's. */
export function messageIdOf(item: string): string {
  const names: unknown[] = JSON.parse(item);
  return (names.length === 2 ? "D" : "E") + hashJson(names).slice(0, 19);
}

/** A therapy that has a start and an end is one event, and so is a finding that two messages repeat. */
export function eventsOfMessages(messages: RegistryMessage[]): DocumentedEvent[] {
  const isEnd = ({ occasion }: RegistryMessage): boolean => occasion === "behandlungsende";
  const therapyOf = ({ type, events: [first] }: RegistryMessage): string | null =>
    first && (type === "ST" || type === "SYST") ? `${type} ${first.id ?? first.date}` : null;
  const ended = new Set(messages.filter(isEnd).map(therapyOf));
  const events = messages
    .filter((message) => isEnd(message) || therapyOf(message) === null || !ended.has(therapyOf(message)))
    .flatMap((message) => message.events)
    // Without a grading it is no examination, but only the values of an organ's module.
    .filter(({ kind, values }) => kind !== "histology" || values.grading !== undefined);
  const alike = group(events, ({ kind, id, date, values }) => hashJson([kind, date, id ?? values, values.target]));
  return [...alike.values()].flatMap((same) => same.slice(-1));
}
