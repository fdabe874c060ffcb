// What the readers share. A path such as `Tumorzuordnung/Primaertumor_ICD/Code` names an element below another.
import type { DocumentedEvent } from "../../cases/events/event.js";
import type { EventKind, EventValue, ValuesOf } from "../../fields/events/event.js";
import { childOf, childrenOf, type Element } from "../../files/office/xml.js";
import { isPartialDate, type PartialDate } from "../../text/partial-date.js";

export function at(element: Element | undefined, path: string): Element | undefined {
  return path.split("/").reduce(childOf, element);
}

/** All elements of the last name. */
export function allAt(element: Element | undefined, path: string): Element[] {
  return path
    .split("/")
    .reduce((parents, name) => parents.flatMap((one) => childrenOf(one, name)), element ? [element] : []);
}

export function textAt(element: Element | undefined, path: string): string | undefined {
  return at(element, path)?.text.trim() || undefined;
}

export function textsAt(element: Element | undefined, path: string): string[] {
  return allAt(element, path).flatMap(({ text }) => text.trim() || []);
}

/** Undefined for the `U` that some measures allow. */
export function numberAt(element: Element | undefined, path: string): number | undefined {
  const number = Number(textAt(element, path));
  return Number.isFinite(number) ? number : undefined;
}

const KNOWN_LENGTH: Record<string, number> = { T: 7, M: 4, V: 4 };

/** Without the parts that are only estimated. */
export function dateAt(element: Element | undefined, path: string): PartialDate | null {
  const date = textAt(element, path)?.slice(
    0,
    KNOWN_LENGTH[at(element, path)?.attributes.Datumsgenauigkeit ?? ""] ?? 10,
  );
  return date !== undefined && isPartialDate(date) ? date : null;
}

/** Without the values that are absent or empty. */
export function toEvent<Kind extends EventKind>(
  kind: Kind,
  { id, date = null, end = null }: { id?: string | undefined; date?: PartialDate | null; end?: PartialDate | null },
  values: ValuesOf<Kind> & { atc?: string[] },
): DocumentedEvent {
  const stated = Object.entries<EventValue | undefined>(values).filter(([, value]) => [value ?? []].flat().length > 0);
  return { id: id && id.length <= 50 ? id : null, kind, date, end, values: Object.fromEntries(stated) };
}
