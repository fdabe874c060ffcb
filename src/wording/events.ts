import { type EventFacts, type EventValue, fieldsOf } from "../fields/events/event.js";
import type { EventField } from "../fields/events/kind.js";

export function eventValueInGerman(field: EventField, value: EventValue): string {
  if (field.kind === "number") return [String(value).replace(".", ","), field.unit].filter(Boolean).join(" ");
  const words = field.kind === "text" || (field.kind === "choice" && field.isScale) ? {} : (field.choices ?? {});
  return [value]
    .flat()
    .map((code) => words[code] ?? code)
    .join(", ");
}

/** Each stated value, as its label and its words. */
export function eventValuesInGerman({
  kind,
  values,
}: Pick<EventFacts, "kind" | "values">): [key: string, label: string, words: string][] {
  return fieldsOf(kind).flatMap(([key, field]): [string, string, string][] => {
    const value = values[key];
    return value === undefined ? [] : [[key, field.label, eventValueInGerman(field, value)]];
  });
}
