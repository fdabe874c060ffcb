import type { VNode } from "preact";
import type { PartialDate } from "../../../text/partial-date.js";
import { parseTypedDate, type TypedDate } from "../../../text/typed-date.js";
import { TextField } from "../parts/controls.js";

export function readDate(typed: string): TypedDate {
  // Swedish dates are written as ISO 8601; `toISOString` would give the day in UTC.
  return parseTypedDate(typed, new Date().toLocaleDateString("sv-SE"));
}

export function isRefused({ kind }: TypedDate): boolean {
  return kind === "impossible" || kind === "unreadable";
}

function spelledOut(value: PartialDate): string {
  const [year, month, day] = value.split("-");
  const options = { year: "numeric", month: month && "long", day: day && "numeric", timeZone: "UTC" };
  return month ? new Date(value).toLocaleDateString("de-DE", options as Intl.DateTimeFormatOptions) : `Jahr ${year}`;
}

const HINTS = {
  empty: "Etwa 12.3.19, 3/19 oder 2019",
  unknown: "= unbekannt",
  impossible: "Dieses Datum gibt es nicht.",
  unreadable: "Kein Datum. Etwa 12.3.19, 3/19 oder 2019",
};

export function DateField(props: { label: string; name: string; value: string; onValue(typed: string): void }): VNode {
  const date = readDate(props.value);
  const hint =
    date.kind !== "date" ? (
      HINTS[date.kind]
    ) : date.isFuture ? (
      <b class="alarm">= {spelledOut(date.value)}: liegt in der Zukunft!</b>
    ) : (
      `= ${spelledOut(date.value)}`
    );
  return <TextField {...props} isInvalid={isRefused(date)} hint={hint} />;
}
