// What the writers share. They give the builder's objects: the order of keys is the schema's, and what is undefined is
// left out.
import type { RegistryMessage } from "../../../cases/registry-message.js";
import { type EventKind, isOfKind, type ValuesOf } from "../../../fields/events/event.js";
import type { PartialDate } from "../../../text/partial-date.js";

export type Stated<Kind extends EventKind> = RegistryMessage["events"][number] & { values: ValuesOf<Kind> };

export function eventsOf<Kind extends EventKind>(
  { events }: Pick<RegistryMessage, "events">,
  kind: Kind,
): Stated<Kind>[] {
  return events.filter((event) => isOfKind(event, kind));
}

/** A date is written in full. The filler is the middle of the month or year. */
export function toDatum(date: PartialDate | null | undefined, isEstimated = false): object | undefined {
  if (!date) return undefined;
  const [filler, precision] = date.length === 4 ? ["-07-01", "M"] : date.length === 7 ? ["-15", "T"] : ["", "E"];
  return { "@Datumsgenauigkeit": isEstimated ? "V" : precision, "#text": date + filler };
}

/** For the elements that take nothing but a day. */
export function toDay(date: PartialDate | null | undefined): string | undefined {
  return date?.length === 10 ? date : undefined;
}

export function toCoded(Code: string | null | undefined, Version: string | undefined): object | undefined {
  return Code ? { Code, Version } : undefined;
}

/** The schema allows no empty set. */
export function toMenge(name: string, items: unknown[] | undefined): object | undefined {
  return items?.length ? { [name]: items } : undefined;
}

export function unlessEmpty(element: object): object | undefined {
  return Object.values(element).some((value) => value !== undefined) ? element : undefined;
}

/** Without an exponent, and with no more decimals than the schema takes. */
export function toDecimal(value: number | undefined, decimals: number): number | undefined {
  return value === undefined ? undefined : Number(value.toFixed(decimals));
}

/** The event that a message reports. */
export function mainEventOf<Kind extends EventKind>(message: RegistryMessage, kind: Kind): Stated<Kind> {
  const [event] = eventsOf(message, kind);
  if (!event) throw new Error(`A message of the type ${message.type} has no ${kind}.`);
  return event;
}
