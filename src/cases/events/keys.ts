// How a delivery names an event. Databases keep these keys, and a registry's ids are made from them: never change them.
import { type EventFacts, type EventKind, kindOf } from "../../fields/events/event.js";
import type { PatientEvent } from "./event.js";

/** The end of a therapy is reported apart from its start. */
export function eventKeyOf({ kind, id }: Pick<PatientEvent, "kind" | "id">, part?: "end"): string {
  return [kind, id, part].filter(Boolean).join(" ");
}

export function eventKeyInGerman(key: string): string {
  const [kind, , part] = key.split(" ");
  return kindOf(kind as EventKind).label + (part ? " (Ende)" : "");
}

/** Also where only the reason of its end is known. */
export function hasEnded({ end, values }: EventFacts): boolean {
  return end !== null || values.endReason !== undefined;
}
