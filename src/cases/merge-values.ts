import {
  byKey,
  DESCRIBING,
  DETAILS,
  type DescribingKey,
  fieldOf,
  type TumorValues,
  unknownOf,
} from "../fields/values.js";
import {
  datesDiffer,
  isTwoOnBothSides,
  sideOf,
  sidesDiffer,
  subsiteOf,
  subsitesDiffer,
  type TumorTraits,
} from "./likeness.js";
import type { PatientFlag, PatientTumor, TumorSource } from "./patient.js";

/** What the sources of one tumor say together. Once a person has decided on one, only such sources count. */
export function mergeValues(sources: TumorSource[]): Pick<PatientTumor, "values" | "decided" | "flags"> {
  const valuesOf = (isDecided: boolean): TumorValues[] =>
    sources.filter(({ tumor }) => Boolean(tumor.decision) === isDecided).map(({ tumor }) => tumor.values);
  const [decided, unreviewed] = [valuesOf(true), valuesOf(false)];
  const [all, counting] = [[...decided, ...unreviewed], decided.length > 0 ? decided : unreviewed];
  const code = mergeCode(counting);
  const fullest = counting.filter((one) => one.code === code);
  const values: TumorValues = {
    label: longest((fullest.length > 0 ? fullest : counting).map(({ label }) => label)) ?? "",
    code,
    ...mergeDate(counting),
    side: mergeSide(counting),
    ...(byKey(DESCRIBING, (key) => mergeField(counting, key)) as Pick<TumorValues, DescribingKey>),
    evidence: { diagnosis: null, date: null },
  };
  const raised: Partial<Record<PatientFlag, boolean>> = {
    "conflicting-dates": anyTwo(all, datesDiffer),
    "conflicting-sides": anyTwo(all, sidesDiffer) && values.side !== "B",
    "conflicting-subsites": anyTwo(all, subsitesDiffer),
    "conflicting-details": DESCRIBING.some(
      (key) =>
        fieldOf(key).merge === "fullest" && anyTwo(stated(counting, key), (a, b) => !a.includes(b) && !b.includes(a)),
    ),
    "both-sides": values.side === "B" && counting.every(isTwoOnBothSides),
    "unreviewed-values": decided.length > 0 && unreviewed.some((one) => addsTo(values, one)),
  };
  const flags = (Object.keys(raised) as PatientFlag[]).filter((flag) => raised[flag]);
  return { values, decided: decided.length > 0, flags };
}

function anyTwo<T>(items: T[], differ: (a: T, b: T) => boolean): boolean {
  return items.some((a, index) => items.some((b, other) => other > index && differ(a, b)));
}

/** A tie goes to the later in the alphabet, whatever the letters' order. */
function longest<T extends string>(texts: (T | null)[]): T | null {
  const given = texts.filter((text) => text !== null);
  return given.sort((a, b) => b.length - a.length || (a < b ? 1 : -1))[0] ?? null;
}

/** The values that say more than "unknown". */
function stated(all: TumorValues[], key: DescribingKey): string[] {
  return all.flatMap((one) => one[key] ?? []).filter((value) => value !== unknownOf(key));
}

function mergeField(all: TumorValues[], key: DescribingKey): string | null {
  const values = stated(all, key);
  if (fieldOf(key).merge === "unanimous" && new Set(values).size > 1) return null;
  return longest(values) ?? longest(all.map((one) => one[key]));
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

function addsTo(values: TumorValues, other: TumorValues): boolean {
  return (
    !subsiteOf(values).startsWith(subsiteOf(other)) ||
    !(values.firstDiagnosis ?? "").startsWith(other.firstDiagnosis ?? "") ||
    (sideOf(other) !== null && sideOf(other) !== sideOf(values)) ||
    DETAILS.some((name) => !(values[name] ?? "").includes(other[name] ?? ""))
  );
}
