import type { EventFacts } from "../../fields/events/event.js";
import { oncePerWord } from "../../text/remember.js";
import type { Span } from "../../text/spans.js";
import type { Scorer } from "../rules/scorer.js";

/** Each has its weights in `data/weights/`, where it is explained. */
export const EVENT_QUESTIONS = ["event-date", "event-end", "event-tumor", "event", "event-value"] as const;
export type EventQuestion = (typeof EVENT_QUESTIONS)[number];

/** What a choice is about, as far as it is known by then. Only the fitting looks at it. */
export interface EventSubject extends Pick<EventFacts, "kind" | "values">, Partial<Pick<EventFacts, "date" | "end">> {
  named: Span;
  sentence: Span;
  /** The value that is chosen. */
  key?: string;
}

export type EventScorer = Scorer<EventQuestion, EventSubject>;

/** Joining and hashing these names anew for every option would take longer than all the rest. */
const inGroup = oncePerWord((group) => oncePerWord((sign) => `${group}: ${sign}`));

/** Each sign by itself, and for each group that the event is in, so that a group can weigh it differently. */
export function signsFor(groups: string[], signs: string[]): string[] {
  const all = [...signs];
  for (const group of groups) {
    const named = inGroup(group);
    for (const sign of signs) all.push(named(sign));
  }
  return all;
}
