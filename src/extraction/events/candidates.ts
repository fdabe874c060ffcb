// Asserts and links the anchors of one kind, and keeps those that may well have happened.
import { type EventKind, kindOf } from "../../fields/events/event.js";
import { daysApart } from "../../text/partial-date.js";
import type { Anchor } from "./anchor.js";
import { assertEvent, type EventAssertion } from "./assert-event.js";
import type { Candidate } from "./candidate.js";
import { type Chronicle, termsIn } from "./chronicle.js";
import { findAnchors } from "./find-anchors.js";
import { around } from "./layout.js";
import { linkDate, linkEnd } from "./link-dates.js";
import { linkTumor } from "./link-tumor.js";
import { chanceOfEvent } from "./presence.js";

/** A candidate whose chance is lower is no event. A death or a metastasis that is missed costs more. */
const [UNLIKELY, UNLIKELY_METASTASIS] = [0.4, 0.25];
/** In days after the diagnosis: oBDS counts a metastasis that is found by then as part of it. */
const FIRST_STAGING = 92;
/** Bounds the work on a long text. */
const MOST_ANCHORS = 300;
/** What a denied word of the course says: no recurrence is a remission, and no progression a stable disease. */
const DENIED: Record<string, string> = { Y: "V", tumor: "V", P: "K" };

type Asserted = Anchor & EventAssertion;

/** `earlier` are the events of the kinds that have been read, each by its best candidate. */
export function candidatesOf(chronicle: Chronicle, kind: EventKind, earlier: Candidate[]): Candidate[] {
  const asserted = findAnchors(chronicle, kind)
    .slice(0, MOST_ANCHORS)
    .flatMap((anchor) => affirmed(chronicle, anchor));
  const hasSite = asserted.some(({ stated, isWeak }) => stated.site && !isWeak);
  const linked = asserted
    .filter(({ stated }) => kind !== "metastasis" || stated.site || !hasSite)
    .map((anchor) => link(chronicle, anchor, earlier));
  return [...linked, ...(kind === "course" ? coursesOfMetastases(chronicle, earlier) : [])]
    .filter(({ date }) => kind === "death" || !isAhead(chronicle, date.value))
    .map((candidate) => ({ ...candidate, chance: chanceOfEvent(chronicle, candidate) }))
    .filter(isKept);
}

function affirmed(chronicle: Chronicle, anchor: Anchor): Asserted[] {
  const asserted = assertEvent(chronicle, anchor);
  const isWeak = anchor.isWeak || asserted.isWeak;
  const { status } = anchor.stated;
  const denied = status && asserted.assertion === "negation" && DENIED[String(status.value)];
  if (status && denied) {
    const stated = { status: { ...status, value: denied } };
    return [{ ...anchor, stated, form: `denied ${status.value}`, assertion: "affirmation", isWeak, isRuledOut: false }];
  }
  return asserted.isRuledOut || status?.value === "tumor" ? [] : [{ ...anchor, ...asserted, isWeak }];
}

function link(chronicle: Chronicle, anchor: Asserted, earlier: Candidate[]): Omit<Candidate, "chance"> {
  const date = linkDate(chronicle, anchor, linkTumor(chronicle, anchor, null).index, earlier);
  const until = kindOf(anchor.kind).hasEnd && linkEnd(chronicle, anchor, date, earlier);
  return { ...anchor, date, until, tumor: linkTumor(chronicle, anchor, date.value) };
}

function isAhead({ head: { day } }: Chronicle, date: string | null): boolean {
  return day !== undefined && date !== null && date > day.value;
}

function isKept({ kind, chance, isWeak, stated }: Candidate): boolean {
  if (kind === "death") return true;
  if (kind === "metastasis") return chance >= UNLIKELY_METASTASIS || (stated.site !== undefined && !isWeak);
  return chance >= UNLIKELY;
}

/** A metastasis that is found after the first staging is a recurrence, or a progression where there were others before. */
function coursesOfMetastases(chronicle: Chronicle, earlier: Candidate[]): Omit<Candidate, "chance">[] {
  const metastases = earlier.filter(({ kind }) => kind === "metastasis");
  return metastases.flatMap((metastasis) => {
    const { start, end, date, tumor } = metastasis;
    const diagnosis = chronicle.tumors[tumor.index ?? -1]?.firstDiagnosis;
    const isNew = termsIn(chronicle, around(chronicle.clauses, metastasis), "new").length > 0;
    if (date.value === null || !(diagnosis ? daysApart(diagnosis, date.value) > FIRST_STAGING : isNew)) return [];
    const isFirst = !metastases.some((other) => other !== metastasis && (other.date.value ?? "") < String(date.value));
    const status = { start, end, value: isFirst ? "Y" : "P", isDoubtful: true };
    return [{ ...metastasis, kind: "course", form: "a new metastasis", stated: { status } }];
  });
}
