// Finds the sentences that may tell of an event which the rules have not read.
import { greatest } from "d3-array";
import { type DocumentEvent, EVENT_KINDS, type EventFacts, type EventKind } from "../../../fields/events/event.js";
import type { Tumor } from "../../../fields/tumor.js";
import { areCompatible, daysApart, type PartialDate } from "../../../text/partial-date.js";
import { overlap, overlapsAny, spanAround } from "../../../text/spans.js";
import { type Found, termFinder } from "../../../text/terms.js";
import { choice, list, readTable } from "../../../text/word-list.js";
import { type Anchor, anchorAt, valuesOf } from "../../events/anchor.js";
import { assertEvent } from "../../events/assert-event.js";
import type { Chronicle } from "../../events/chronicle.js";
import { findAnchors } from "../../events/find-anchors.js";
import { around, indexIn, within } from "../../events/layout.js";
import type { Time } from "../../events/times.js";

export interface Lead {
  /** The words that raised it. */
  anchor: Anchor;
  /** The dates of its sentence that the event could have. */
  times: Time[];
}

/** The form of an anchor that comes from `data/events/signs.tsv`, and which the rules have therefore never weighed. */
export const SIGN = "sign";
/** Of each kind. It bounds the work on a long text. */
const MOST_ANCHORS = 300;
/** In days. An operation or a biopsy may precede the date that a letter gives for the diagnosis, but not by more. */
const BEFORE_DIAGNOSIS = 92;

/** To miss one of these costs most. */
export const isGrave = (kind: EventKind): boolean => kind === "death" || kind === "metastasis";

let findSigns: ((text: string) => Found<{ role: EventKind }>[]) | undefined;

/** One for a sentence at most; those of a death or a metastasis first. */
export function findLeads(chronicle: Chronicle, events: DocumentEvent[]): Lead[] {
  const { sentences, tumors } = chronicle;
  const isTaken = overlapsAny([
    ...tumors.flatMap(({ evidence }) => evidence.date ?? []),
    ...events.flatMap(({ evidence }) => [evidence.date ?? [], evidence.end ?? []].flat()),
  ]);
  const hasReportable = tumors.some(({ reportable }) => reportable !== "no");
  const leads = new Map<number, Lead>();
  for (const anchor of allAnchors(chronicle)) {
    const { kind, stated, head } = anchor;
    const sentence = around(sentences, head);
    const possible = within(chronicle.times, sentence).filter((time) => isPossible(chronicle, time));
    const times = isGrave(kind) ? possible : possible.filter((time) => !isTaken(time) && isNew(anchor, time, events));
    const isRead = (event: DocumentEvent): boolean => event.kind === kind && overlap(event.evidence.event, sentence);
    const isOpen = isGrave(kind)
      ? !isAmong(events, { kind, values: valuesOf(stated), date: null })
      : hasReportable && times.length > 0 && !anchor.isWeak && !events.some(isRead);
    if (!isOpen || isDismissed(chronicle, anchor, times)) continue;
    const rivals = [leads.get(sentence.start) ?? [], { anchor, times }].flat();
    leads.set(sentence.start, greatest(rivals, urgencyOf) as Lead);
  }
  return [...leads.values()].sort((a, b) => urgencyOf(b) - urgencyOf(a) || a.anchor.start - b.anchor.start);
}

/** The words that the rules know for an event, and the signs that they do not. */
function allAnchors(chronicle: Chronicle): Anchor[] {
  findSigns ??= termFinder(
    readTable("events/signs").map((row) => ({
      wordings: list(row, 1),
      meaning: { role: choice(row, 0, EVENT_KINDS) },
    })),
  );
  const known = EVENT_KINDS.flatMap((kind) => findAnchors(chronicle, kind).slice(0, MOST_ANCHORS));
  const isKnown = overlapsAny(known);
  const signs = findSigns(chronicle.text).filter((sign) => !isKnown(sign));
  return [...known, ...signs.slice(0, MOST_ANCHORS).map(({ role, ...words }) => anchorAt(role, words, SIGN))];
}

/** What is plainly denied, planned or another's is accounted for. But a plan that lies in the past may be none. */
function isDismissed(chronicle: Chronicle, anchor: Anchor, times: Time[]): boolean {
  const { head, plans, clauses, sentences } = chronicle;
  const { assertion, isRuledOut } = assertEvent(chronicle, anchor);
  if (!isRuledOut && (isGrave(anchor.kind) || !spanAround(plans, anchor.head))) return false;
  const isPlain =
    ["negation", "suspicion", "name"].includes(assertion) ||
    sentences[indexIn(sentences, anchor.head)]?.section?.kind === "family-history";
  const isPast = ({ value }: Time): boolean => head.day !== undefined && value < head.day.value.slice(0, value.length);
  return isPlain || !within(times, around(clauses, anchor.head)).some(isPast);
}

/** Neither long before every tumor's diagnosis, nor after the document was written. */
function isPossible({ tumors, head: { day } }: Chronicle, { value, start }: Time): boolean {
  const isLater = ({ firstDiagnosis }: Tumor): boolean =>
    firstDiagnosis !== null && value < firstDiagnosis && daysApart(value, firstDiagnosis) > BEFORE_DIAGNOSIS;
  return !(tumors.length > 0 && tumors.every(isLater)) && (!day || (value <= day.value && start !== day.start));
}

const urgencyOf = ({ anchor: { kind } }: Lead): number => Number(isGrave(kind)) + Number(kind === "death");

/** A sign's kind is a guess, so an event of any kind in its month accounts for it. */
function isNew({ kind, form }: Anchor, { value }: Time, events: DocumentEvent[]): boolean {
  return !events.some((event) => (form === SIGN || event.kind === kind) && covers(event, value));
}

/** Whether one of the events may be this one. A patient dies once, and has one first metastasis at a site. */
export function isAmong(events: EventFacts[], { kind, values, date }: Omit<EventFacts, "end">): boolean {
  const isSame = (event: EventFacts): boolean =>
    isGrave(kind) ? values.site === undefined || values.site === event.values.site : covers(event, date ?? "");
  return events.some((event) => event.kind === kind && isSame(event));
}

/** Whether the day lies in the event's month, or between its start and its end. */
function covers({ date, end }: EventFacts, day: PartialDate): boolean {
  const isInMonthOf = (own: PartialDate | null): boolean => own !== null && areCompatible(own.slice(0, 7), day);
  return isInMonthOf(date) || isInMonthOf(end) || (date !== null && end !== null && date <= day && day <= end);
}
