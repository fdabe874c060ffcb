import { type EventKind, fieldsOf, kindOf } from "../fields/events/event.js";
import { VERDICTS_IN_GERMAN } from "../wording/decisions.js";
import { EVENT_REASONS_IN_GERMAN } from "../wording/results.js";
import { type Cell, type Tabulated, when } from "./columns.js";
import type { ReviewedEvent } from "./reviewed-events.js";

type RowEvent = NonNullable<Tabulated["events"]>[number] &
  Partial<Pick<ReviewedEvent, "eventId" | "decision" | "documents">>;
type Column = [heading: string, cell: (event: RowEvent, result: Tabulated) => Cell];

/** Of one kind's sheet. Values stand in the codes of oBDS. */
export function eventColumns(kind: EventKind): Column[] {
  const values = fieldsOf(kind).map(
    ([key, field]): Column => [
      field.kind === "number" && field.unit ? `${field.label} (${field.unit})` : field.label,
      ({ values: { [key]: value } }) => (Array.isArray(value) ? value.join(", ") : value),
    ],
  );
  const dates: Column[] = kindOf(kind).hasEnd
    ? [
        ["Beginn", ({ date }) => date],
        ["Ende", ({ end }) => end],
      ]
    : [["Datum", ({ date }) => date]];
  return [
    ["Patient", (_, { patient }) => patient],
    ["Tumor-ID", ({ tumor }, { tumors }) => tumors[tumor ?? -1]?.tumorId],
    ["ICD-10", ({ tumor }, { tumors }) => tumors[tumor ?? -1]?.icd10],
    ...dates,
    ...values,
    ["Prüfgründe", ({ reasons }) => reasons.map((reason) => EVENT_REASONS_IN_GERMAN[reason]).join(". ")],
    ["Entscheidung", ({ decision }) => (decision ? VERDICTS_IN_GERMAN[decision.verdict] : "ungeprüft")],
    ["Entschieden von", ({ decision }) => decision?.by],
    ["Entschieden am", ({ decision }) => decision && when(decision)],
    ["Fundstelle", ({ evidence }) => evidence.event?.text],
    ["Dokument", ({ documents }, { id }) => documents?.join(", ") ?? id],
    ["Ereignis-ID", ({ eventId }) => eventId],
  ];
}
