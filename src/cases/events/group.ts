// Sorts a patient's mentions into events: as people have decided on them, and else by tumor, kind and date.
import { greatest, group as groupBy } from "d3-array";
import { areSameValue, type EventFacts } from "../../fields/events/event.js";
import type { EventSource } from "./event.js";
import { CLOSENESS, type Closeness, closenessOf, differingValues } from "./likeness.js";
import { decidedFields, type EventDecision, toFacts } from "./mention.js";

export interface Group {
  sources: EventSource[];
  /** Each once, in their order. */
  decisions: EventDecision[];
  /** All that it has been said to be: as decided, and as each letter has it. */
  versions: (EventFacts & { tumorId: string | null })[];
}

/** `tumorOf` gives the id of the patient's tumor that has this mention. */
export function groupEvents(sources: EventSource[], tumorOf: (mention: number | null) => string | null): Group[] {
  const toGroup = (members: EventSource[]): Group => {
    const all = members.flatMap(({ mention }) => mention.decisions).sort((a, b) => a.action - b.action);
    const decisions = [...new Map(all.map((one) => [one.action, one])).values()];
    const fields = decidedFields(decisions);
    const decided = decisions
      .slice(-1)
      .map(({ kind }) => ({ ...toFacts(kind, fields), tumorId: tumorOf((fields.tumor as number | null) ?? null) }));
    const read = members.flatMap(({ mention: { machine, tumor } }) =>
      machine ? { ...machine, tumorId: tumorOf(tumor) } : [],
    );
    return { sources: members, decisions, versions: [...decided, ...read] };
  };
  const byDecision = groupBy(sources, (source) => source.mention.decisions.at(-1)?.id ?? source);
  return [...groupBy([...byDecision.values()].map(toGroup), ({ versions }) => versions[0]?.kind).values()].flatMap(
    (groups) => CLOSENESS.reduce(joinBy, groups.sort(byWeight)),
  );
}

/** The decided and the precisely dated come first, and take in the others. */
function byWeight(a: Group, b: Group): number {
  const precision = ({ versions }: Group): number => versions[0]?.date?.length ?? 0;
  return Math.sign(b.decisions.length) - Math.sign(a.decisions.length) || precision(b) - precision(a);
}

function joinBy(groups: Group[], closeness: Closeness): Group[] {
  const joined: Group[] = [];
  for (const group of groups) {
    const fitting = group.decisions.length > 0 ? [] : joined.filter((host) => mayJoin(host, group, closeness));
    const host = greatest(fitting, (one) => (isRejected(one) ? -1 : sharedValues(one, group)));
    if (!host) joined.push(group);
    else
      Object.assign(host, {
        sources: [...host.sources, ...group.sources],
        versions: [...host.versions, ...group.versions],
      });
  }
  return joined;
}

function mayJoin(host: Group, guest: Group, closeness: Closeness): boolean {
  const letters = ({ sources }: Group): number[] => sources.flatMap((one) => (one.mention.machine ? one.case.id : []));
  // What one letter lists apart stays apart.
  if (letters(host).some((id) => letters(guest).includes(id))) return false;
  if (isRejected(host) && !repeats(guest, host)) return false;
  // Each report tells of an occasion of its own.
  if (isFirstHand(host) && isFirstHand(guest) && closeness !== "same-day") return false;
  return guest.versions.every((one) =>
    host.versions.some(
      (other) =>
        isAsClose(closenessOf(one, other), closeness) &&
        ((one.tumorId ?? other.tumorId) === (other.tumorId ?? one.tumorId) ||
          (host.decisions.length === 0 && isOneForTwoTumors(one, other))),
    ),
  );
}

function isRejected({ decisions }: Group): boolean {
  return decisions.at(-1)?.verdict === "rejected";
}

/** Whether it says nothing that was not rejected. A plan for March must not hide the operation of 28 March. */
function repeats(guest: Group, rejected: Group): boolean {
  const isSameDate = (one: string | null, was: string | null): boolean =>
    one === was || (one !== null && was?.slice(0, 7) === one);
  const isRepeated = (one: EventFacts): boolean =>
    rejected.versions.some(
      (was) =>
        (one.date ?? one.end) !== null &&
        isSameDate(one.date, was.date) &&
        (one.end === null || isSameDate(one.end, was.end)) &&
        differingValues(one, was).length === 0,
    );
  return guest.versions.every(isRepeated) && (!isFirstHand(guest) || isFirstHand(rejected));
}

/** Letters may name one tumor so differently that it counts twice. They then tell the same of both, at the same time. */
function isOneForTwoTumors(a: EventFacts, b: EventFacts): boolean {
  const isTelling =
    ["operation", "radiotherapy", "board"].includes(a.kind) ||
    ["site", "tnm", "substances", "morphology"].some((key) => a.values[key] && b.values[key]);
  const isSameTime = closenessOf(a, b) === "same-day" || (a.kind === "metastasis" && closenessOf(a, b) === "undated");
  return isTelling && isSameTime && differingValues(a, b).length === 0;
}

function isAsClose(found: Closeness | null, wanted: Closeness): boolean {
  return found !== null && CLOSENESS.indexOf(found) <= CLOSENESS.indexOf(wanted);
}

const OWN_REPORT: Partial<Record<EventFacts["kind"], string>> = {
  histology: "pathology",
  stage: "pathology",
  operation: "operation",
};

/** Whether one of its letters is the report on just such an event. */
export function isFirstHand({ sources }: Pick<Group, "sources">): boolean {
  return sources.some(
    (one) => one.case.type === OWN_REPORT[one.mention.kind] && one.mention.machine?.date?.length === 10,
  );
}

function sharedValues(a: Group, b: Group): number {
  const shares = ([key, value]: [string, EventFacts["values"][string]]): boolean =>
    a.versions.some(({ values }) => areSameValue(values[key], value));
  return b.versions.flatMap(({ values }) => Object.entries(values).filter(shares)).length;
}
