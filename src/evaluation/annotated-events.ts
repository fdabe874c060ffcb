import type { AnnotatedEvent } from "../fields/annotation.js";
import { EVENT_KINDS, type EventKind, type EventValue, kindOf } from "../fields/events/event.js";
import type { EventField } from "../fields/events/kind.js";
import { object, STRING, TEXT } from "../files/json-shape.js";
import { isPartialDate } from "../text/partial-date.js";

/** An event as a file of annotations has it. */
export interface EventRow {
  kind: string;
  diagnosis?: string | null;
  date?: string | number | null;
  end?: string | number | null;
  quote?: string | null;
  values?: Record<string, unknown> | null;
}

const DATE = { type: ["string", "integer", "null"] };
export const EVENT_ROW = object(
  { kind: STRING },
  { diagnosis: TEXT, date: DATE, end: DATE, quote: TEXT, values: { type: ["object", "null"] } },
);

/** The event, or which of its parts is wrong and how. */
export function toAnnotatedEvent(row: EventRow, icd10: string | null): AnnotatedEvent | string {
  const kind = EVENT_KINDS.find((one) => one === row.kind);
  if (!kind) return `kind must be one of ${EVENT_KINDS.join(", ")}`;
  if (row.diagnosis && !icd10) return 'diagnosis is no ICD-10 code from C00 to D48, such as "C61"';
  const [date = null, end = null] = [row.date, row.end].map((one) =>
    String(one ?? "0").trim() === "0" ? null : String(one).trim(),
  );
  const wrong = Object.entries({ date, end }).find(([, value]) => value !== null && !isPartialDate(value));
  if (wrong) return `${wrong[0]} must be a date such as "2019", "2019-03" or "2019-03-12", or null for none`;
  const values: Record<string, EventValue> = {};
  for (const [key, written] of Object.entries(row.values ?? {})) {
    if (written === null) continue;
    const field = Object.hasOwn(kindOf(kind).values, key) ? kindOf(kind).values[key] : undefined;
    if (!field) return `values.${key} is no value of ${describe(kind)}`;
    const value = toValue(field, written);
    if (value === undefined) return `values.${key} must be ${expected(field)}`;
    values[key] = value;
  }
  return { kind, icd10, date, end, quote: row.quote ?? null, values };
}

const describe = (kind: EventKind): string => `${kind}, which has ${Object.keys(kindOf(kind).values).join(", ")}`;

function toValue(field: EventField, written: unknown): EventValue | undefined {
  if (field.kind === "number") return typeof written === "number" ? written : undefined;
  if (field.kind === "list")
    return Array.isArray(written) && written.every((item) => typeof item === "string") ? written : undefined;
  if (typeof written !== "string" && typeof written !== "number") return undefined;
  return field.kind === "text" || Object.hasOwn(field.choices, written) ? String(written) : undefined;
}

function expected(field: EventField): string {
  if (field.kind === "choice") return `one of ${Object.keys(field.choices).join(", ")}`;
  return { number: "a number", list: "a list of texts", text: "a text" }[field.kind];
}
