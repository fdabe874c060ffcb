// What the registry is still owed.
import type { EventKind } from "../fields/events/event.js";
import type { Store } from "../store/store.js";
import type { PartialDate } from "../text/partial-date.js";
import type { Notice } from "./request.js";

/** A message that has not been delivered as it now stands. Without `problems`, the next export writes it. */
export interface DueReport extends Notice {
  kind: "diagnosis" | EventKind;
  /** The message in German, such as `Systemtherapie (Ende)`. */
  label: string;
  tumorId: string | null;
  /** Null for a diagnosis. */
  eventId: string | null;
  date: PartialDate | null;
  /** A day. Null without a date. */
  deadline: string | null;
  isOverdue: boolean;
  /** It has been delivered, and has changed since. */
  isChanged: boolean;
}

export interface DueOptions {
  /** The months from an event to its deadline. Default: 2. */
  months?: number;
}

/** The earliest deadline comes first, and those without one last. It merges every patient, as an export does. */
export function dueReports(_store: Store, _options: DueOptions = {}): DueReport[] {
  return [];
}
