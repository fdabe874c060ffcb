import { type Fault, faultIn } from "../../../cases/events/check.js";
import { type EventFields, toFacts, toFields } from "../../../cases/events/mention.js";
import { type EventFacts, type EventValue, kindOf } from "../../../fields/events/event.js";
import type { EventField } from "../../../fields/events/kind.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { isRefused, readDate } from "../editor/date-field.js";

/** An event's dates and values as they stand in the form. */
export type EventDraft = Partial<Record<string, string>>;

export function toEventDraft({ date, end, values }: EventFacts): EventDraft {
  const typed = Object.entries(values).map(([key, value]) => [
    key,
    typeof value === "number" ? String(value).replace(".", ",") : [value].flat().join(", "),
  ]);
  return { ...Object.fromEntries(typed), date: date ? toTypedDate(date) : "", end: end ? toTypedDate(end) : "" };
}

export function itemsIn(typed: string): string[] {
  return [...new Set(typed.split(/[,;]/).flatMap((item) => item.trim() || []))];
}

function readValue(field: EventField, typed: string): EventValue | null {
  if (field.kind === "list") return itemsIn(typed).length > 0 ? itemsIn(typed) : null;
  const text = typed.trim();
  return field.kind === "number" && /^\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : text || null;
}

/** `base` with what was typed into the fields that are shown. `code` is that of its tumor. */
export function fromEventDraft(
  typed: EventDraft,
  base: EventFacts,
  code: string | null,
  isNew: boolean,
): EventFacts | Fault {
  const fields: EventFields = toFields(base);
  for (const [key, text = ""] of Object.entries(typed)) {
    const field = kindOf(base.kind).values[key];
    if (field) {
      fields[key] = readValue(field, text);
      continue;
    }
    const date = readDate(text);
    if (isRefused(date)) return { key, error: "Bitte berichtigen Sie das Datum." };
    if (date.kind === "date" && date.isFuture)
      return { key, error: "Das Datum liegt in der Zukunft. Was erst geplant ist, ist kein Ereignis." };
    fields[key] = date.kind === "date" ? date.value : null;
  }
  const facts = toFacts(base.kind, fields);
  return faultIn(facts, code, isNew ? undefined : base) ?? facts;
}
