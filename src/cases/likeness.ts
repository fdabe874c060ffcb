// When two mentions are one tumor, and when they only may be.

import { realSide, type TumorValues } from "../fields/values.js";
import { histologyGroupOf } from "../oncology/histology-group.js";
import type { Coding } from "../oncology/mention.js";
import { arePossiblyOne, codes, countsBySubsite, isBenign, isCancer, isSystemic } from "../oncology/registry.js";
import { adjoin, isVaguer, shareOrgan } from "../oncology/registry-organs.js";
import { countsBySide, hasNoSide, type Side } from "../oncology/side.js";
import { areCompatible } from "../text/partial-date.js";
import { oncePerWord } from "../text/remember.js";
import type { PatientFlag } from "./patient.js";

export interface TumorTraits extends Pick<TumorValues, "label" | "code" | "side" | "firstDiagnosis"> {
  /** The letter calls it a second primary. */
  isSecond?: boolean;
}

/** Here the fourth character names a part of one organ, or a type of one disease, which is counted once. */
const isCountedOnce = codes(
  "C00-C06 C09-C17 C21 C25 C31 C32 C34 C50 C51 C53 C54 C60 C62 C67 C71 C80-C82 D05 D06 D25 D46",
);
/** Their fifth character tells of a remission. */
const hasRemission = codes("C88-C95");

export function sideOf(traits: TumorTraits): Side | null {
  return traits.code !== null && hasNoSide(traits.code) ? null : realSide(traits);
}

/** Empty for `.9`, which means "unspecified" except in D12.9, the anus. */
export function subsiteOf({ code }: Pick<TumorTraits, "code">): string {
  if (code === null || (code[4] === "9" && code !== "D12.9")) return "";
  return code.slice(4, hasRemission(code) ? 5 : 6);
}

export function sidesDiffer(a: TumorTraits, b: TumorTraits): boolean {
  const [one, other] = [sideOf(a), sideOf(b)];
  return one !== null && other !== null && one !== other;
}

export function subsitesDiffer(a: TumorTraits, b: TumorTraits): boolean {
  return !subsiteOf(a).startsWith(subsiteOf(b)) && !subsiteOf(b).startsWith(subsiteOf(a));
}

export function datesDiffer(a: TumorTraits, b: TumorTraits): boolean {
  return !areCompatible(a.firstDiagnosis ?? "", b.firstDiagnosis ?? "");
}

export function isTwoOnBothSides({ code, label }: TumorTraits): boolean {
  return code !== null && countsBySide(code, label);
}

function areApartBySide(a: TumorTraits, b: TumorTraits): boolean {
  if (!sidesDiffer(a, b)) return false;
  // One mention of a Wilms tumor is enough.
  return (
    a.code === null || countsBySubsite(a.code) || [a, b].some(({ code }) => countsBySide(code ?? "", a.label + b.label))
  );
}

const histologyOf = oncePerWord((label) => histologyGroupOf(label) ?? "");

function areApartByHistology(a: TumorTraits, b: TumorTraits): boolean {
  if (a.label === b.label || !isCancer(a.code ?? "") || isSystemic(a.code ?? "")) return false;
  const [one, other] = [histologyOf(a.label), histologyOf(b.label)];
  return one !== "" && other !== "" && one !== other;
}

/** Only the physician's word tells them apart. The same date shows that both letters mean the second tumor. */
function areApartByWord(a: TumorTraits, b: TumorTraits): boolean {
  const hasSameDate = a.firstDiagnosis !== null && b.firstDiagnosis !== null && !datesDiffer(a, b);
  return a.isSecond && b.isSecond ? datesDiffer(a, b) : Boolean(a.isSecond || b.isSecond) && !hasSameDate;
}

/** Whether a registry counts both as one tumor. Dates alone play no part: a recurrence is no new tumor. */
export function countAsOne(a: TumorTraits, b: TumorTraits): boolean {
  if (a.code === null || b.code === null) return a.code === b.code && a.label === b.label && !sidesDiffer(a, b);
  const category = a.code.slice(0, 3);
  return (
    b.code.startsWith(category) &&
    (isCountedOnce(category) || !subsitesDiffer(a, b)) &&
    ![areApartBySide, areApartByHistology, areApartByWord].some((areApart) => areApart(a, b))
  );
}

/** Why two tumors that are kept apart may yet be one. `listedApart`: one letter names both. */
export function doubtBetween(a: TumorTraits, b: TumorTraits, listedApart: boolean): PatientFlag | null {
  if (a.code === null || b.code === null) return null;
  const [one, other] = [toCoding(a.code), toCoding(b.code)];
  const isBoth = sideOf(a) === "B" || sideOf(b) === "B";
  const areOpposite = !isBoth && areApartBySide(a, b);
  if (arePossiblyOne(one.icd10, other.icd10)) return areOpposite ? null : "possible-duplicate";
  if (listedApart) return null;
  if (one.icd10 === other.icd10) {
    if (countAsOne(a, b)) return "unclear-tumor";
    if (isBoth || countAsOne({ ...a, isSecond: false }, { ...b, isSecond: false })) return "possible-duplicate";
    if (!areOpposite && areApartByHistology(a, b)) return datesDiffer(a, b) ? null : "possible-duplicate";
    // If the dates differ too, they are two tumors and not a typing error.
    return datesDiffer(a, b) ? null : areOpposite ? "conflicting-sides" : "conflicting-subsites";
  }
  if (areOpposite) return null;
  if (isBenign(a.code) !== isBenign(b.code)) {
    const [benign, malignant] = isBenign(a.code) ? [a, b] : [b, a];
    return shareOrgan(one, other) && !sidesDiffer(a, b) && mayRevise(benign, malignant) ? "possibly-benign" : null;
  }
  const areNear = shareOrgan(one, other) || adjoin(one, other) || isVaguer(one, other) || isVaguer(other, one);
  return areNear ? "possible-duplicate" : null;
}

/** A histology that clears a tumor comes in the year of its diagnosis, or in the next. */
function mayRevise({ firstDiagnosis: cleared }: TumorTraits, { firstDiagnosis: diagnosed }: TumorTraits): boolean {
  if (cleared === null || diagnosed === null || areCompatible(cleared, diagnosed)) return true;
  return cleared > diagnosed && Number.parseInt(cleared, 10) - Number.parseInt(diagnosed, 10) <= 1;
}

export function toCoding(code: string): Coding {
  return { icd10: code.slice(0, 3), icd10Full: code.length > 3 ? code : null, alternatives: [], doubts: [] };
}

const sameSide = (a: TumorTraits, b: TumorTraits): boolean => sideOf(a) === sideOf(b);
const sameSite = (a: TumorTraits, b: TumorTraits): boolean => subsiteOf(a) === subsiteOf(b) && sameSide(a, b);

/** Among mentions that count as one: from the surest sign that two belong together to none at all. */
export const SIGNS: ((a: TumorTraits, b: TumorTraits) => boolean)[] = [
  (a, b) => sameSite(a, b) && a.firstDiagnosis !== null && b.firstDiagnosis !== null && !datesDiffer(a, b),
  sameSite,
  sameSide,
  () => true,
];
