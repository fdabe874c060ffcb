// Scores the events of whole patients: the results' timeline against the labels', each merged as the product merges.
import { greatest, group, sum } from "d3-array";
import type { PatientEvent } from "../cases/events/event.js";
import type { Patient } from "../cases/patient.js";
import type { AnnotatedTumor } from "../fields/annotation.js";
import { EVENT_KINDS, type EventKind, type EventValue, kindOf } from "../fields/events/event.js";
import { byKey } from "../fields/values.js";
import type { Judged } from "./judgement.js";
import { clusterOf, estimate, type Share } from "./statistics.js";
import { timelinesOf } from "./timelines.js";

export type Retrieval = Record<"precision" | "recall" | "f1", Share>;

/** Of the labelled values of the found events: how many are right, of all, of those given, and of the unflagged. */
export type ValueScores = Record<"all" | "given" | "unflagged", Share>;

export interface EventScores extends Retrieval {
  byKind: ({ kind: EventKind } & Retrieval)[];
  /** Events that no reason but a value's flags, and that are labelled. */
  unflaggedPrecision: Share;
  flagged: Share;
  values: ValueScores;
  byValue: ({ kind: EventKind; key: string } & ValueScores)[];
  /** Found in their month, or in another with a flag. */
  foundOrFlagged: Record<"death" | "metastasis", Share>;
  /** Of the tumors under `registry`, those that the patient's merged tumors give that very date. */
  registryDates: Share;
}

export interface Pair {
  cluster: string;
  kind: EventKind;
  label: PatientEvent | null;
  given: PatientEvent | null;
}

interface ValuePair {
  cluster: string;
  kind: EventKind;
  key: string;
  isGiven: boolean;
  isRight: boolean;
  isFlagged: boolean;
}

/** Null where no document is annotated with events or with `registry`. */
export function scoreEvents(judged: (Judged & { text: string })[]): EventScores | null {
  const indexed = judged.map((one, index) => ({ ...one, cluster: clusterOf(one.result.patient, index) }));
  const patients = [...group(indexed, ({ cluster }) => cluster)].flatMap(([cluster, documents]) => {
    const hasEvents = documents.some(({ annotation }) => annotation.events);
    const registry = documents.find(({ annotation }) => annotation.registry)?.annotation.registry;
    if (!hasEvents && !registry) return [];
    const { given, labelled } = timelinesOf(documents);
    const pairs = hasEvents ? pairEvents(labelled.events, given.events).map((pair) => ({ ...pair, cluster })) : [];
    return [{ cluster, pairs, dates: registryDatesOf(registry ?? [], given) }];
  });
  if (patients.length === 0) return null;
  const pairs = patients.flatMap((patient) => patient.pairs);
  const values = pairs.flatMap(valuePairsOf);
  const given = pairs.filter((pair) => pair.given);
  const isSure = (pair: Pair): boolean => pair.given?.reasons.every((reason) => reason.includes("value")) ?? false;
  const isFlaggedInstead = ({ cluster, kind, label }: Pair): boolean =>
    given.some(
      (one) =>
        one.cluster === cluster &&
        one.kind === kind &&
        !isSure(one) &&
        (one.given?.values.site ?? label?.values.site) === label?.values.site,
    );
  return {
    ...retrievalOf(pairs),
    byKind: EVENT_KINDS.map((kind) => ({ kind, ...retrievalOf(pairs.filter((pair) => pair.kind === kind)) })),
    unflaggedPrecision: shareOf(given.filter(isSure), ({ label }) => label !== null),
    flagged: shareOf(given, (pair) => pair.given?.reasons.length !== 0),
    values: valueScoresOf(values),
    byValue: EVENT_KINDS.flatMap((kind) =>
      ["end", ...Object.keys(kindOf(kind).values)].flatMap((key) => {
        const own = values.filter((one) => one.kind === kind && one.key === key);
        return own.length > 0 ? { kind, key, ...valueScoresOf(own) } : [];
      }),
    ),
    foundOrFlagged: byKey(["death", "metastasis"], (kind) =>
      shareOf(
        pairs.filter((pair) => pair.kind === kind && pair.label),
        (pair) => pair.given !== null || isFlaggedInstead(pair),
      ),
    ),
    registryDates: shareOf(
      patients.flatMap(({ cluster, dates }) => dates.map((isRight) => ({ cluster, isRight }))),
      ({ isRight }) => isRight,
    ),
  };
}

function shareOf<T extends { cluster: string }>(items: T[], counts: (item: T) => boolean): Share {
  return estimate(items.map((item) => ({ cluster: item.cluster, count: Number(counts(item)), of: 1 })));
}

function retrievalOf(pairs: Pair[]): Retrieval {
  const isFound = ({ label, given }: Pair): boolean => label !== null && given !== null;
  return {
    precision: shareOf(
      pairs.filter(({ given }) => given),
      isFound,
    ),
    recall: shareOf(
      pairs.filter(({ label }) => label),
      isFound,
    ),
    f1: estimate(
      pairs.map((pair) => ({ cluster: pair.cluster, count: isFound(pair) ? 2 : 0, of: isFound(pair) ? 2 : 1 })),
    ),
  };
}

function valueScoresOf(values: ValuePair[]): ValueScores {
  const given = values.filter(({ isGiven }) => isGiven);
  const right = (some: ValuePair[]): Share => shareOf(some, ({ isRight }) => isRight);
  return { all: right(values), given: right(given), unflagged: right(given.filter(({ isFlagged }) => !isFlagged)) };
}

/** One to one, by kind and month, and a metastasis by its site too. A label is held to no more than it states itself. */
export function pairEvents(labels: PatientEvent[], given: PatientEvent[]): Omit<Pair, "cluster">[] {
  const free = new Set(given);
  const precision = ({ date }: PatientEvent): number => date?.length ?? 0;
  const pairs = labels
    .toSorted((a, b) => precision(b) - precision(a))
    .map((label) => {
      const fits = ({ kind, date, values }: PatientEvent): boolean =>
        kind === label.kind &&
        values.site === label.values.site &&
        (date ?? "").startsWith(label.date?.slice(0, 7) ?? "");
      const likeness = (event: PatientEvent): number =>
        Number(event.date === label.date) +
        sum(Object.keys(label.values), (key) => Number(areAlike(event.values[key], label.values[key])));
      const match = greatest([...free].filter(fits), likeness) ?? null;
      if (match) free.delete(match);
      return { kind: label.kind, label, given: match };
    });
  return [...pairs, ...[...free].map((event) => ({ kind: event.kind, label: null, given: event }))];
}

/** Whatever their case, spaces and order. */
export function areAlike(a: EventValue | null | undefined, b: EventValue | null | undefined): boolean {
  const spelled = (value: typeof a): string =>
    String(
      [value ?? []]
        .flat()
        .map((item) => String(item).toLowerCase().replace(/\s/g, ""))
        .sort(),
    );
  return spelled(a) === spelled(b);
}

/** Free words are not scored. An end is right in its month. */
function valuePairsOf({ cluster, kind, label, given }: Pair): ValuePair[] {
  if (!label || !given) return [];
  const values = Object.entries(label.values)
    .filter(([key]) => !kindOf(kind).values[key]?.isWording)
    .map(([key, value]) => ({
      key,
      isGiven: given.values[key] !== undefined,
      isRight: areAlike(given.values[key], value),
      isFlagged: given.doubtful.includes(key),
    }));
  const end = label.end && {
    key: "end",
    isGiven: given.end !== null,
    isRight: given.end?.startsWith(label.end.slice(0, 7)) ?? false,
    isFlagged: given.reasons.includes("event-date-doubtful"),
  };
  return [...values, ...(end ? [end] : [])].map((one) => ({ ...one, cluster, kind }));
}

function registryDatesOf(registry: Pick<AnnotatedTumor, "icd10" | "firstDiagnosis">[], { tumors }: Patient): boolean[] {
  return registry.map(({ icd10, firstDiagnosis }) =>
    tumors.some(({ values }) => values.code?.startsWith(icd10) && values.firstDiagnosis === firstDiagnosis),
  );
}
