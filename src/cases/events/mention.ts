import type { DocumentEvent, EventFacts, EventKind, EventValue } from "../../fields/events/event.js";
import type { Signature, Verdict } from "../decision.js";

/** An event's `date`, `end` and values side by side, with `tumor` as the id of one of its mentions. Null: removed. */
export type EventFields = Record<string, EventValue | null>;

export interface NewEventDecision {
  /** The event's, from its first decision on. */
  id: string;
  kind: EventKind;
  verdict: Verdict;
  /** As they were shown. */
  confirmed: EventFields;
  /** As a person gave them. */
  corrected: EventFields;
}

export type EventDecision = NewEventDecision & Signature & { action: number };

/** An event as one letter names it. */
export interface EventMention {
  /** Unique in its letter, and the same in each run that reads it alike. */
  key: string;
  kind: EventKind;
  /** Null where a person added it, or decided on an earlier run's finding. */
  machine: DocumentEvent | null;
  /** The mention of the tumor that the machine has linked it to. */
  tumor: number | null;
  /** Those in force, in their order. */
  decisions: EventDecision[];
}

/** `tumors` are the mentions' ids in the result's order, and `decided` the decisions by key. */
export function toEventMentions(
  events: DocumentEvent[],
  tumors: number[],
  decided: Map<string, EventDecision[]>,
): EventMention[] {
  const mentions = new Map<string, EventMention>();
  for (const machine of events) {
    const { kind, date, evidence } = machine;
    const stem = [kind, date, evidence.event.text.toLowerCase().replace(/\s+/g, " "), machine.values.site].join("|");
    let key = stem;
    for (let count = 2; mentions.has(key); count++) key = `${stem}|${count}`;
    mentions.set(key, {
      key,
      kind,
      machine,
      tumor: tumors[machine.tumor ?? -1] ?? null,
      decisions: decided.get(key) ?? [],
    });
  }
  for (const [key, decisions] of decided) {
    if (!mentions.has(key) && decisions[0])
      mentions.set(key, { key, kind: decisions[0].kind, machine: null, tumor: null, decisions });
  }
  return [...mentions.values()];
}

export function toFields({ date, end, values }: Omit<EventFacts, "kind">): EventFields {
  return Object.fromEntries(
    Object.entries({ date, end, ...values }).flatMap(([key, value]) =>
      (value ?? null) === null ? [] : [[key, value]],
    ),
  );
}

export function toFacts(kind: EventKind, { date = null, end = null, tumor, ...values }: EventFields): EventFacts {
  const stated = Object.entries(values).flatMap(([key, value]) => (value === null ? [] : [[key, value]]));
  return { kind, date: date as string | null, end: end as string | null, values: Object.fromEntries(stated) };
}

/** What people have decided. A confirmation does not undo a correction, but may fill in a value that one has removed. */
export function decidedFields(decisions: EventDecision[]): EventFields {
  const fields: EventFields = {};
  const given = new Set<string>();
  for (const { confirmed, corrected } of decisions) {
    for (const [key, value] of Object.entries(confirmed))
      if (!given.has(key) || fields[key] === null) fields[key] = value;
    for (const key of Object.keys(corrected)) given.add(key);
    Object.assign(fields, corrected);
  }
  return fields;
}
