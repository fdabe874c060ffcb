// Whether the declarations allow what a person has entered. The editor and the server ask the same.
import { areSameValue, type EventFacts, type EventValue, fieldsOf, kindOf } from "../../fields/events/event.js";
import type { EventField } from "../../fields/events/kind.js";
import { areCompatible } from "../../text/partial-date.js";

export interface Fault {
  /** `date`, `end` or a value's key. */
  key: string;
  /** In German. */
  error: string;
}

export const LONGEST_TEXT = 255;
const LARGEST_NUMBER = 99_999;

/** `code` is that of its tumor. What stands in `shown` already is not the person's doing, and passes. */
export function faultIn(facts: EventFacts, code: string | null, shown?: EventFacts): Fault | null {
  const { kind, date, end, values } = facts;
  if (date === null && end === null && Object.keys(values).length === 0 && !shown)
    return { key: "date", error: "Bitte geben Sie wenigstens ein Datum oder eine Angabe an." };
  if (end !== null && !kindOf(kind).hasEnd) return { key: "end", error: "Ein Ende hat nur eine Therapie." };
  if (date && end && end < date && !areCompatible(date, end) && (date !== shown?.date || end !== shown?.end))
    return { key: "end", error: "Das Ende liegt vor dem Beginn." };
  const fields = new Map(fieldsOf(kind, code));
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined || areSameValue(value, shown?.values[key])) continue;
    const field = fields.get(key);
    if (!field) return { key, error: `Die Angabe „${key}“ gibt es bei diesem Ereignis oder Tumor nicht.` };
    if (!fits(field, value)) return { key, error: `${field.label}: ${wanted(field)}` };
  }
  return null;
}

function fits(field: EventField, value: EventValue): boolean {
  if (field.kind === "number")
    return (
      typeof value === "number" && value >= 0 && value <= LARGEST_NUMBER && (!field.isWhole || Number.isInteger(value))
    );
  const items = [value].flat();
  const isAllowed = (item: string | number): boolean =>
    typeof item === "string" &&
    item.length <= LONGEST_TEXT &&
    /^(?!\s)\P{Cc}+(?<!\s)$/u.test(item) &&
    (!("choices" in field) || Object.hasOwn(field.choices ?? {}, item)) &&
    (!("pattern" in field) || new RegExp(field.pattern ?? "").test(item));
  return Array.isArray(value) === (field.kind === "list") && items.length > 0 && items.every(isAllowed);
}

function wanted(field: EventField): string {
  if (field.kind === "number") return `Bitte geben Sie eine ${field.isWhole ? "ganze " : ""}Zahl an.`;
  if ("choices" in field) return "Bitte wählen Sie aus der Liste.";
  return field.example ? `Bitte schreiben Sie es wie ${field.example}.` : "Der Text ist leer oder zu lang.";
}
