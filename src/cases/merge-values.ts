// What the letters of one tumor say together. Field by field, the latest correction counts, or else what people have
// confirmed, or else what the machine has read.
import { joinStages, stagesIn } from "../fields/stages.js";
import {
  BLANK,
  byKey,
  DESCRIBING,
  type DescribingKey,
  FIELD_KEYS,
  type FieldKey,
  fieldOf,
  type TumorValues,
  unknownOf,
} from "../fields/values.js";
import { withoutOtherSide } from "../oncology/side.js";
import type { FieldDecision } from "./decision.js";
import { sideOf, subsiteOf, subsitesDiffer, type TumorTraits } from "./likeness.js";
import type { TumorSource } from "./patient.js";

export function lastCorrection(sources: TumorSource[], key: FieldKey): FieldDecision | undefined {
  const corrections = sources.flatMap(({ tumor }) => (tumor.decided[key]?.isCorrection && tumor.decided[key]) || []);
  return corrections.sort((a, b) => b.action - a.action)[0];
}

/** Those that hold for each of the tumor's letters. A stage stays with the letters that state it. */
export function correctionsOf(sources: TumorSource[]): FieldDecision[] {
  return FIELD_KEYS.flatMap((key) => (fieldOf(key).merge !== "staged" && lastCorrection(sources, key)) || []);
}

/** The sources that have a value of each kind of stage, with that value alone. */
export function byStage(sources: TumorSource[], key: FieldKey): Map<string, TumorSource[]> {
  const kinds = new Map<string, TumorSource[]>();
  for (const source of sources) {
    for (const [kind, formula] of stagesIn(source.tumor.values[key])) {
      const tumor = { ...source.tumor, values: { ...source.tumor.values, [key]: formula } };
      kinds.set(kind, [...(kinds.get(kind) ?? []), { ...source, tumor }]);
    }
  }
  return kinds;
}

export function mergeValues(sources: TumorSource[], { decidedOnly = false } = {}): TumorValues {
  const counting = (key: FieldKey, among = sources): TumorValues[] => {
    const correction = lastCorrection(among, key);
    const decided = among.filter(
      ({ tumor: { decided } }) => decided[key] && decided[key] === (correction ?? decided[key]),
    );
    return (decided.length > 0 || decidedOnly ? decided : among).toSorted(byDate).map(({ tumor }) => tumor.values);
  };
  const describing = (key: DescribingKey): string | null => {
    if (fieldOf(key).merge !== "staged") return mergeField(counting(key), key);
    const stages = [...byStage(sources, key)].map(
      ([kind, among]) => [kind, mergeField(counting(key, among), key) ?? ""] as const,
    );
    return joinStages(new Map(stages.filter(([, formula]) => formula)));
  };
  const code = mergeCode(counting("code"));
  const side = mergeSide(counting("side"));
  const worded = counting("label");
  const labelled = worded.length > 0 ? worded : counting("code");
  const fullest = labelled.filter((one) => one.code === code);
  return {
    ...BLANK,
    label: withoutOtherSide(longest((fullest.length > 0 ? fullest : labelled).map(({ label }) => label)) ?? "", side),
    code,
    ...mergeDate(counting("firstDiagnosis")),
    side,
    ...(byKey(DESCRIBING, describing) as Pick<TumorValues, DescribingKey>),
    evidence: { diagnosis: null, date: null },
  };
}

/** A letter without a date comes last. */
function byDate(a: TumorSource, b: TumorSource): number {
  return (a.case.date ?? "9").localeCompare(b.case.date ?? "9");
}

export function anyTwo<T>(items: T[], differ: (a: T, b: T) => boolean): boolean {
  return items.some((a, index) => items.some((b, other) => other > index && differ(a, b)));
}

/** A tie goes to the later in the alphabet, whatever the letters' order. */
function longest<T extends string>(texts: (T | null)[]): T | null {
  const given = texts.filter((text) => text !== null);
  return given.sort((a, b) => b.length - a.length || (a < b ? 1 : -1))[0] ?? null;
}

function mergeField(all: TumorValues[], key: DescribingKey): string | null {
  const { merge } = fieldOf(key);
  const given: (string | null)[] = all.map((one) => one[key]);
  const stated = given.filter((value) => value !== null && value !== unknownOf(key));
  if (stated.length === 0) return longest(given);
  if (typeof merge === "object") return merge.best.find((code) => stated.includes(code)) ?? longest(stated);
  if (merge === "earliest") return stated[0] ?? null;
  return merge === "unanimous" && new Set(stated).size > 1 ? null : longest(stated);
}

/** Where subsites conflict, only the category is certain. */
function mergeCode(all: TumorTraits[]): string | null {
  const exact = all.filter(subsiteOf);
  const given = (exact.length > 0 ? exact : all).map(({ code }) => code);
  const code = longest(given);
  if (code === null || anyTwo(all, subsitesDiffer)) return code?.slice(0, 3) ?? null;
  // A diagnosis is made before any remission: C91.10 goes before C91.11.
  return given.filter((other) => other?.length === code.length).sort()[0] ?? code;
}

function mergeSide(all: TumorTraits[]): TumorValues["side"] {
  const sides = new Set(all.map(sideOf).filter(Boolean));
  if (sides.has("B")) return "B";
  return sides.size > 1 ? null : ([...sides][0] ?? longest(all.map(({ side }) => side)));
}

/** The earliest of the dates that no other makes more precise. An estimate counts only where there is no other. */
function mergeDate(all: TumorValues[]): Pick<TumorValues, "firstDiagnosis" | "dateNote"> {
  const firm = all.flatMap(({ firstDiagnosis, dateNote }) => (dateNote === "estimated" ? [] : (firstDiagnosis ?? [])));
  const dates = [...new Set(firm.length > 0 ? firm : all.flatMap(({ firstDiagnosis }) => firstDiagnosis ?? []))];
  const [earliest] = dates.filter((date) => !dates.some((other) => other !== date && other.startsWith(date))).sort();
  if (earliest) return { firstDiagnosis: earliest, dateNote: firm.length > 0 ? null : "estimated" };
  return { firstDiagnosis: null, dateNote: all.some(({ dateNote }) => dateNote === "unknown") ? "unknown" : null };
}
