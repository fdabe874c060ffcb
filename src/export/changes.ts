// What counts as a change since the last delivery. Databases keep hashes of it, so the same values must give the same
// essence in every release: otherwise `--changed` would write everything again.

import type { Case } from "../cases/case.js";
import { FIELD_KEYS, type TumorValues } from "../fields/values.js";
import { hashJson } from "../files/hash.js";
import type { Outgoing, Report } from "./obds/report.js";
import type { Sender } from "./obds/sender.js";
import { toBody } from "./obds/write/meldung.js";
import { essenceOfFields } from "./own-fields.js";
import type { ExportFormat } from "./request.js";
import { mayHideTumor, type ReviewedTumor, rejectedIn } from "./reviewed.js";
import type { ReviewedEvent } from "./reviewed-events.js";

/** A letter, a patient or a tumor as parts that change separately, so that a period can leave some of them out. */
export interface Parts {
  /** The essence of each that would be written, by a lasting key. */
  written: Record<string, unknown>;
  /** The keys of those outside the period. */
  outside?: string[];
  /** See `old-hashes.ts`. Events have none. */
  oldEssence?(): unknown;
  /** The essences of what an old hash knows nothing of. If one holds anything, that is yet to be delivered. */
  newer?: object[];
}

export type Hashes = Record<string, string>;

/** What the recipient has once the parts are written, and whether that is anything new. */
function compareParts({ written, outside = [] }: Parts, delivered: Hashes): { hashes: Hashes; isChanged: boolean } {
  const hashes: Hashes = Object.fromEntries([
    ...Object.entries(delivered).filter(([key]) => outside.includes(key)),
    ...Object.entries(written).map(([key, essence]) => [key, hashJson(essence).slice(0, 16)]),
  ]);
  return { hashes, isChanged: Object.keys({ ...hashes, ...delivered }).some((key) => hashes[key] !== delivered[key]) };
}

/** `stored` is what the last delivery has left. One hash for the whole is from before format 8. */
export function compareWithDelivered(parts: Parts, stored = "{}"): { hashes: Hashes; isSame: boolean; isOld: boolean } {
  const isOld = !stored.startsWith("{");
  const { hashes, isChanged } = compareParts(parts, isOld ? {} : JSON.parse(stored));
  if (!isOld) return { hashes, isOld, isSame: !isChanged };
  const holdsMore = parts.newer?.some((essence) => Object.keys(essence).length > 0);
  return { hashes, isOld, isSame: !holdsMore && stored === hashJson(parts.oldEssence?.() ?? null).slice(0, 32) };
}

/** A field counts only once it has a value, so that declaring one changes nothing. */
function stated(values: Partial<Record<keyof TumorValues, unknown>>): object {
  return Object.fromEntries(FIELD_KEYS.flatMap((key) => ((values[key] ?? null) === null ? [] : [[key, values[key]]])));
}

/** Neither a new run that finds the same nor a new name of the file is a change. */
export function essenceOfLetter(found: Case): unknown {
  return [
    found.patient,
    found.outcome.status,
    mayHideTumor(found),
    found.closed !== null,
    rejectedIn(found).map(({ label }) => label),
  ];
}

/** How it stands beside the documented tumors is left out: an import changes nothing about it. */
export function essenceOfTumor(tumor: ReviewedTumor): unknown {
  const { icd10, icd10Full, obds, decision, reasons, tumorId } = tumor;
  return [
    stated({ ...tumor, ...obds, code: icd10Full ?? icd10 }),
    decision?.verdict,
    reasons.length > 0,
    tumorId,
    ...Object.values(essenceOfFields(tumor)),
  ];
}

export function essenceOfReport({ values, ...report }: Report, sender: Sender): unknown {
  return [report, stated(values), sender["Absender-ID"], sender["Melder-ID"]];
}

/** What only becomes known during a therapy. Its end reports that, so its start is not sent again for it. */
const KNOWN_LATER = ["Nebenwirkungen", "Gesamtdosis", "Einzeldosis", "Boost"];

/** An event's message changes with what it says, and not with a value that oBDS has no place for. */
export function essenceOfMessage({ person, message }: Outgoing, sender: Sender): unknown {
  const { morphology, ...tumor } = message.tumor;
  const isStart = message.type !== "Tumorkonferenz" && message.occasion === "behandlungsbeginn";
  const body = JSON.stringify(toBody(message), (key, value) =>
    isStart && KNOWN_LATER.includes(key) ? undefined : value,
  );
  return [person, message.tumorId, tumor, JSON.parse(body), sender["Absender-ID"], sender["Melder-ID"]];
}

/** CSV holds no events, and a format without any is as it was before there were some. */
export function essenceOfEvents(format: ExportFormat, events: ReviewedEvent[]): Record<string, unknown> {
  const essence = ({ kind, date, end, values, decision }: ReviewedEvent): unknown => [
    kind,
    date,
    end,
    values,
    decision?.verdict,
  ];
  return Object.fromEntries(format === "csv" ? [] : events.map((event) => [`event ${event.eventId}`, essence(event)]));
}
