import type { PartialDate } from "../../text/partial-date.js";
import type { Span } from "../../text/spans.js";
import { type Anchor, valuesOf } from "./anchor.js";
import type { EventAssertion } from "./assert-event.js";
import type { Chronicle } from "./chronicle.js";
import { around } from "./layout.js";
import type { EventSubject } from "./questions.js";
import type { EventRole } from "./vocabulary.js";

export interface LinkedDate {
  value: PartialDate | null;
  evidence: Span | undefined;
  /** That the month is right, or that there is no date. */
  chance: number;
  /** Where it comes from, as a sign. */
  source: string;
  /** What stands beside it, as signs. */
  topics?: string[];
}

export interface LinkedTumor {
  index: number | null;
  /** Its name stands in the event's sentence. */
  isNamed?: boolean;
  chance: number;
}

/** An anchor that may have happened, with its links. */
export interface Candidate extends Anchor, EventAssertion {
  date: LinkedDate;
  until: LinkedDate | undefined;
  tumor: LinkedTumor;
  /** The roles of the terms in its clause. */
  cues: Set<EventRole>;
  /** That an event of its kind has happened in its month. */
  chance: number;
}

/** One event of the document: all its candidates, the most telling first. */
export type Occurrence = [Candidate, ...Candidate[]];

export function subjectOf({ sentences }: Chronicle, anchor: Anchor): EventSubject {
  return {
    kind: anchor.kind,
    values: valuesOf(anchor.stated),
    named: anchor,
    sentence: around(sentences, anchor.head),
  };
}
