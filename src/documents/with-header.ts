import { readDates } from "../text/dates.js";
import type { Header } from "../text/header.js";
import type { Reading } from "../text/reading.js";
import { toTypedDate } from "../text/typed-date.js";

/**
 * Adds what a message says about its letter. The dates are written behind the text as a margin, since evidence must
 * point into the text. The header's own date may be that of archiving, so it is evidence only where the letter names no day.
 */
export function withHeader(reading: Reading, header: Header): Reading {
  const isDated = readDates(reading.text).events.some(({ value }) => value.length === 10);
  const dates = { Entnahmedatum: header.sampled, Eingangsdatum: header.received, Datum: isDated ? null : header.date };
  const lines = Object.entries(dates).flatMap(([label, date]) => (date ? `${label}: ${toTypedDate(date)}` : []));
  if (lines.length === 0) return { ...reading, header: { ...header, start: reading.text.length } };
  const start = reading.text.length + 2;
  const text = `${reading.text}\n\n${["Aus dem Kopf der Nachricht:", ...lines].join("\n")}`;
  const sections = [...reading.sections, { kind: "margin" as const, heading: null, start, end: text.length }];
  return { ...reading, text, sections, header: { ...header, start } };
}
