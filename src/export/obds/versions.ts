import type { Versions } from "../../cases/registry-message.js";
import type { PartialDate } from "../../text/partial-date.js";

/** Each edition with its first year, the latest first. */
type Editions = [year: number, edition: string][];

const ICD_O: Editions = [
  [2019, "33"],
  [2014, "32"],
  [0, "31"],
];
/** The schema has no code for the editions before the sixth. */
const TNM: Editions = [
  [2026, "9"],
  [2017, "8"],
  [2010, "7"],
  [2003, "6"],
];
/** Of ICD-10-GM, and of the OPS editions that the schema takes. */
export const FIRST_GERMAN_YEAR = 2004;

export const yearOf = (date: PartialDate | null | undefined): number => Number(date?.slice(0, 4) ?? 0);

export function icdVersionOf(date: PartialDate | null): string {
  return yearOf(date) < FIRST_GERMAN_YEAR ? "Sonstige" : `10 ${yearOf(date)} GM`;
}

/** A tumor stays coded as in the year of its diagnosis. An operation and a cause of death are coded as in their own. */
export function versionsOf(diagnosis: PartialDate | null, event: PartialDate | null = null): Versions {
  const [icdO, tnm] = [ICD_O, TNM].map((editions) => editions.find(([year]) => year <= yearOf(diagnosis))?.[1]);
  return {
    ...{ icd: icdVersionOf(diagnosis), morphology: icdO, topography: icdO, tnm },
    ...(event && { ops: String(yearOf(event)), eventIcd: icdVersionOf(event) }),
  };
}
