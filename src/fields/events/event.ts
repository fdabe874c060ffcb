import { codes } from "../../oncology/registry.js";
import type { PartialDate } from "../../text/partial-date.js";
import type { EventReason } from "../reasons.js";
import type { Evidence } from "../values.js";
import { EVENTS } from "./declarations.js";
import type { EventField, EventKindDeclaration, Organ } from "./kind.js";

export type EventKind = keyof typeof EVENTS;
export const EVENT_KINDS = Object.keys(EVENTS) as EventKind[];

type Declared<Kind extends EventKind> = (typeof EVENTS)[Kind]["values"];
type ValueOf<Field> = Field extends { kind: "number" } ? number : Field extends { kind: "list" } ? string[] : string;

/** The values of one kind, for code that knows the kind. What nobody has stated is absent. */
export type ValuesOf<Kind extends EventKind> = {
  -readonly [Key in keyof Declared<Kind>]?: ValueOf<Declared<Kind>[Key]>;
};

export type EventValue = string | number | string[];
export type EventValues = Partial<Record<string, EventValue>>;

/** Something that has happened to a tumor, and can happen again. A plan is none. */
export interface EventFacts {
  kind: EventKind;
  date: PartialDate | null;
  end: PartialDate | null;
  values: EventValues;
}

/** An event as a result gives it. */
export interface DocumentEvent extends EventFacts {
  /** An index into the result's `tumors`. */
  tumor: number | null;
  /** The chance that it has happened, in that month. */
  confidence: number | null;
  needsReview: boolean;
  reasons: EventReason[];
  /** The values that `event-value-doubtful` is about. */
  doubtful: string[];
  /** Under `date`, `end` and each value's key too, where words of the text give them. */
  evidence: { event: Evidence } & Partial<Record<string, Evidence>>;
}

export const kindOf = (kind: EventKind): EventKindDeclaration => EVENTS[kind];

export function isOfKind<Event extends EventFacts, Kind extends EventKind>(
  event: Event,
  kind: Kind,
): event is Event & { kind: Kind; values: ValuesOf<Kind> } {
  return event.kind === kind;
}

const ORGANS: Record<Organ, (code: string) => boolean> = {
  prostate: codes("C61 D07.5"),
  breast: codes("C50 D05"),
  bowel: codes("C18-C20 D01.0-D01.2"),
  melanoma: codes("C43 D03"),
};

/** With a tumor's code, without the modules of other organs. */
export function fieldsOf(kind: EventKind, code?: string | null): [string, EventField][] {
  return Object.entries(kindOf(kind).values).filter(
    ([, { organ }]) => !organ || code === undefined || ORGANS[organ](code ?? ""),
  );
}

export function areSameValue(a: EventValue | null | undefined, b: EventValue | null | undefined): boolean {
  const spelled = (value: typeof a): string =>
    JSON.stringify(Array.isArray(value) ? value.toSorted() : (value ?? null));
  return spelled(a) === spelled(b);
}

/** The keys of the values that a report needs and the event lacks. */
export function lackingValues({ kind, end, values }: EventFacts): string[] {
  const isNeeded = ({ isRequired }: EventField): boolean => {
    if (typeof isRequired !== "object") return isRequired === true || (isRequired === "once-ended" && end !== null);
    return [values[isRequired.with] ?? []].flat().some((value) => isRequired.among?.includes(String(value)) ?? true);
  };
  return fieldsOf(kind).flatMap(([key, field]) =>
    isNeeded(field) && [values[key] ?? []].flat().length === 0 ? key : [],
  );
}

/** A person's statement that the rest is not known. Some values have no code for that. */
export function unknownValues(event: EventFacts): EventValues {
  return Object.fromEntries(
    lackingValues(event).flatMap((key) => {
      const field = kindOf(event.kind).values[key];
      return field?.kind === "choice" && field.unknown ? [[key, field.unknown]] : [];
    }),
  );
}
