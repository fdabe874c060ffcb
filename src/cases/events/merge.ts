// What the letters say together about each event.
import { greatest, least } from "d3-array";
import {
  areSameValue,
  type DocumentEvent,
  EVENT_KINDS,
  type EventFacts,
  type EventKind,
  type EventValue,
  fieldsOf,
  kindOf,
} from "../../fields/events/event.js";
import type { EventReason } from "../../fields/reasons.js";
import { pick } from "../../fields/values.js";
import { hashJson } from "../../files/hash.js";
import { isCancer } from "../../oncology/registry.js";
import { areCompatible } from "../../text/partial-date.js";
import type { Case } from "../case.js";
import { type PatientTumor, tumorOf } from "../patient.js";
import type { DocumentedEvent, PatientEvent } from "./event.js";
import { type Group, groupEvents, isFirstHand } from "./group.js";
import { CLOSENESS, closenessOf, differingValues, isVague } from "./likeness.js";
import { decidedFields, type EventFields, toFacts, toFields } from "./mention.js";

type Tumor = Pick<PatientTumor, "values" | "sources" | "tumorId" | "known">;

/** In the order of time; those without a date come last. */
export function mergeEvents(cases: Case[], tumors: Tumor[]): PatientEvent[] {
  const sources = cases.flatMap((found) =>
    found.events.map((mention) => ({
      case: { ...pick(found, ["id", "name", "file", "date"]), type: found.outcome.type ?? null },
      mention,
    })),
  );
  if (sources.length === 0) return [];
  const cancers = tumors.filter(({ values }) => isCancer(values.code ?? ""));
  const idOf = (mention: number | null): string | null =>
    (mention !== null && tumorOf({ tumors }, mention)?.tumorId) || null;
  const groups = groupEvents(sources, idOf);
  const ids = new Set(groups.flatMap(({ decisions }) => decisions.map(({ id }) => id)));
  const events = groups.map((group) => {
    const linked = group.versions.find(({ tumorId }) => tumorId)?.tumorId;
    // The event of a tumor that has been rejected does not fall to the one that is left.
    const isUnlinked =
      group.sources.every(({ mention }) => mention.tumor === null) && !decidedFields(group.decisions).tumor;
    const only = isUnlinked && cancers.length === 1 ? cancers[0]?.tumorId : null;
    const tumorId = group.versions[0]?.kind === "death" ? null : (linked ?? only ?? null);
    return toEvent(group, group.decisions.at(-1)?.id ?? newId(group, cases, ids), tumorId);
  });
  for (const { tumorId, known } of tumors) {
    linkDocumented(
      events.filter((event) => event.tumorId === tumorId || event.kind === "death"),
      known?.events ?? [],
    );
  }
  const order = ({ date, end, kind }: EventFacts): string => `${date ?? end ?? "9"} ${EVENT_KINDS.indexOf(kind)}`;
  return events.sort((a, b) => (order(a) < order(b) ? -1 : Number(order(a) > order(b))));
}

function newId({ sources }: Group, cases: Case[], spent: Set<string>): string {
  const first = least(sources, (source) => source.case.id);
  const { contentHash, addedAt } = cases.find(({ id }) => id === first?.case.id) ?? {};
  return freeId([contentHash ?? addedAt, first?.mention.key], spent);
}

export function freeId(seed: unknown, spent: Set<string>): string {
  for (let attempt = 0; ; attempt++) {
    const id = `TE${hashJson([seed, attempt]).slice(0, 12).toUpperCase()}`;
    if (spent.size < spent.add(id).size) return id;
  }
}

function toEvent({ sources, decisions, versions }: Group, id: string, tumorId: string | null): PatientEvent {
  const kind = sources[0]?.mention.kind ?? "death";
  const [last, decided] = [decisions.at(-1), decidedFields(decisions)];
  const corrected = Object.assign({}, ...decisions.map((one) => one.corrected));
  // A report on the event itself outranks a letter that recalls it.
  const ranked = sources.toSorted(
    (a, b) => Number(isFirstHand({ sources: [b] })) - Number(isFirstHand({ sources: [a] })),
  );
  const read = ranked.flatMap(({ mention }) => mention.machine ?? []);
  const unseen = ranked.flatMap(({ mention }) => (mention.decisions.length === 0 && mention.machine) || []);
  const additions = Object.entries(mergeFields(read)).filter(
    ([key, value]) => !(key in corrected) && saysMore(kind, key, value, decided[key]),
  );
  const facts = toFacts(kind, { ...decided, ...Object.fromEntries(additions) });

  // A letter that repeats what a person has seen raises no doubt.
  const seen = versions.filter(
    (version) => !unseen.some(({ evidence }) => "evidence" in version && version.evidence === evidence),
  );
  const conflicts = unseen.flatMap((one) =>
    differingValues(one, facts).filter((key) => !seen.some(({ values }) => areSameValue(values[key], one.values[key]))),
  );
  const isOtherDay = ({ date }: EventFacts): boolean =>
    date !== null &&
    !areCompatible(date, facts.date ?? "") &&
    !seen.some((one) => one.date !== null && areCompatible(date, one.date));
  const hasDateConflict = ["operation", "death"].includes(kind) && unseen.some(isOtherDay);
  const isRejected = last?.verdict === "rejected";
  const isNew = !isRejected && (!last || additions.length + conflicts.length > 0 || hasDateConflict);
  // One letter that is sure settles another's doubt.
  const isShared = (reason: EventReason): boolean => !last && read.every(({ reasons }) => reasons.includes(reason));
  const dated = read.filter(({ date }) => date !== null && areCompatible(date.slice(0, 7), facts.date ?? ""));
  const doubtful = additions.flatMap(([key, value]) =>
    read.every((one) => !areSameValue(one.values[key], value) || one.doubtful.includes(key)) && key in facts.values
      ? key
      : [],
  );
  const tumors = new Set(versions.flatMap((version) => version.tumorId ?? []));
  const isDateOpen =
    !last && read.every(({ date, reasons }) => date === null || reasons.includes("event-date-doubtful"));
  const raised: Record<EventReason, boolean> = {
    "event-doubtful": isShared("event-doubtful"),
    "event-undated": !last && facts.date === null && facts.end === null,
    "event-date-doubtful":
      decided.date === undefined &&
      dated.length > 0 &&
      dated.every(({ reasons }) => reasons.includes("event-date-doubtful")),
    "event-value-doubtful": doubtful.length > 0,
    "event-tumor-doubtful":
      kind !== "death" && (tumorId === null || isShared("event-tumor-doubtful") || (!last && tumors.size > 1)),
    "event-model-only": read.length > 0 && isShared("event-model-only"),
    "event-disputed": isShared("event-doubtful") && isRaisedIn(read, "event-disputed"),
    "event-date-disputed": isDateOpen && isRaisedIn(read, "event-date-disputed"),
    "event-date-overruled": isDateOpen && isRaisedIn(read, "event-date-overruled"),
    "event-date-conflict": hasDateConflict,
    "event-value-conflict": conflicts.length > 0,
  };
  return {
    ...{ ...facts, id, tumorId, isNew, documented: null },
    sources: sources.toSorted((a, b) => a.case.id - b.case.id),
    decision: last ? pick(last, ["verdict", "by", "at", "action"]) : null,
    confirmed: last && !isRejected ? toFacts(kind, decided) : null,
    reasons: isNew ? (Object.keys(raised) as EventReason[]).filter((reason) => raised[reason]) : [],
    doubtful: isNew ? [...new Set([...doubtful, ...conflicts])] : [],
  };
}

const isRaisedIn = (read: DocumentEvent[], reason: EventReason): boolean =>
  read.some(({ reasons }) => reasons.includes(reason));

function saysMore(
  kind: EventKind,
  key: string,
  value: EventValue | null,
  decided: EventValue | null | undefined,
): boolean {
  const field = kindOf(kind).values[key];
  if (decided === undefined || (isVague(field, decided) && !isVague(field, value))) return true;
  return (key === "date" || key === "end") && value !== decided && String(value).startsWith(String(decided));
}

/** The earlier of the mentions have more authority. */
function mergeFields(read: DocumentEvent[]): EventFields {
  const [first] = read;
  if (!first) return {};
  const dateOf = (key: "date" | "end"): string | null => {
    const dated = read.filter((one) => one[key] !== null);
    const doubts = ({ kind, values, reasons }: DocumentEvent): number =>
      // `Metastasiertes Karzinom, ED 2017` does not tell when a site was found.
      4 * Number(kind === "metastasis" && values.site === undefined) +
      2 * Number(reasons.includes("event-date-doubtful")) +
      Number(reasons.includes("event-doubtful"));
    const fewest = Math.min(...dated.map(doubts));
    const surest = dated.flatMap((one) => (doubts(one) === fewest && one[key]) || []);
    // A date in doubt still counts where it only says more than a surer one.
    const dates = surest.flatMap((date) => [
      date,
      ...dated.flatMap((one) => (one[key]?.startsWith(date) && one[key]) || []),
    ]);
    const precise = dates.filter((date) => !dates.some((other) => other !== date && other.startsWith(date)));
    if (["operation", "histology", "stage", "death"].includes(first.kind)) return precise[0] ?? null;
    // A letter may tell of a later cycle, or of a metastasis that has long been known.
    return precise.sort().at(key === "date" ? 0 : -1) ?? null;
  };
  const values = fieldsOf(first.kind).map(([key, field]) => {
    const telling = read.filter(({ values }) => values[key] !== undefined && !isVague(field, values[key]));
    const sure = telling.filter(({ doubtful }) => !doubtful.includes(key));
    const stated = (sure.length > 0 ? sure : telling.length > 0 ? telling : read).flatMap(({ values }) =>
      values[key] === undefined ? [] : [values[key]],
    );
    if (key === "ownService") return [key, stated.includes("J") ? "J" : stated[0]];
    const alone = (value: EventValue): EventFacts => ({ ...first, values: { [key]: value } });
    const agreeing = (value: EventValue): EventValue[] =>
      stated.filter((other) => differingValues(alone(value), alone(other)).length === 0);
    const winner = greatest(stated, (value) => agreeing(value).length);
    return [
      key,
      winner === undefined || field.isWording ? winner : greatest(agreeing(winner), (value) => String(value).length),
    ];
  });
  return toFields({ date: dateOf("date"), end: dateOf("end"), values: Object.fromEntries(values) });
}

/** What the hospital has documented is nothing new, unless a letter contradicts it or tells of a therapy's end. */
function linkDocumented(events: PatientEvent[], documented: DocumentedEvent[]): void {
  for (const closeness of CLOSENESS) {
    for (const event of events) {
      const isFree = (one: DocumentedEvent): boolean => !events.some((other) => other.documented === one);
      event.documented ??= documented.find((one) => isFree(one) && closenessOf(event, one) === closeness) ?? null;
    }
  }
  for (const event of events) {
    const { documented, end } = event;
    if (documented && (documented.end !== null || end === null) && differingValues(event, documented).length === 0)
      Object.assign(event, { isNew: false, reasons: [], doubtful: [] });
  }
}
