import { draftOf } from "../../../src/extraction/draft.js";
import { readEvents } from "../../../src/extraction/events/read-events.js";
import { analyse } from "../../../src/extraction/letter.js";
import { rulesExtractor } from "../../../src/extraction/rules/extractor.js";
import type { DocumentEvent } from "../../../src/fields/events/event.js";
import { readingOf } from "../rules/read.js";

export function eventsIn(text: string, kind?: string): DocumentEvent[] {
  const letter = analyse(readingOf(text));
  const proposals = rulesExtractor(letter);
  const tumors = draftOf(letter, proposals).tumors.map(({ tumor }) => tumor);
  return readEvents(letter, tumors, { proposals: proposals.values }).filter((event) => !kind || event.kind === kind);
}

/** Such as `operation 2021-03-04, radiotherapy 2021-04 to 2021-05`. */
export function timelineOf(text: string, kind?: string): string {
  return eventsIn(text, kind)
    .map(({ kind, date, end }) => [kind, date ?? [], end ? `to ${end}` : []].flat().join(" "))
    .join(", ");
}

/** A letter of 14 May 2021 about a tumor of January 2020. */
export function about(tumor: string, body: string): string {
  return `Musterstadt, den 14.05.2021⏎⏎Sehr geehrte Frau Kollegin,⏎⏎Diagnose: ${tumor}, ED 01/2020⏎⏎${body}`;
}
