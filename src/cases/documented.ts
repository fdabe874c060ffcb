// How a patient's tumors stand beside those that the hospital has documented.
import {
  countAsOne,
  datesDiffer,
  doubtBetween,
  SIGNS,
  sidesDiffer,
  subsitesDiffer,
  type TumorTraits,
} from "./likeness.js";
import type { KnownTumor, PatientTumor, Question } from "./patient.js";

type Tumor = Pick<PatientTumor, "values" | "sources" | "known">;

function traitsOf(known: KnownTumor): TumorTraits {
  return { ...known, label: "" };
}

/** Whether a person has said that the tumor is the one with this id, or that it is not. */
export function saidToBe({ sources }: Pick<Tumor, "sources">, id: string): boolean | undefined {
  return sources.flatMap(({ tumor }) => tumor.isKnownAs[id] ?? [])[0];
}

/** By a person's word, by the id that it was delivered under, or else where each is the other's one match. */
export function linkKnown(tumors: Tumor[], known: KnownTumor[], deliveredIds: (string | undefined)[]): void {
  const free = (): KnownTumor[] => known.filter((one) => !tumors.some((tumor) => tumor.known === one));
  for (const tumor of tumors) tumor.known = free().find(({ id }) => saidToBe(tumor, id)) ?? null;
  for (const [index, tumor] of tumors.entries())
    tumor.known ??= free().find(({ id }) => id === deliveredIds[index]) ?? null;
  for (const sign of SIGNS) {
    const match = (tumor: Tumor, one: KnownTumor): boolean =>
      saidToBe(tumor, one.id) !== false && countAsOne(tumor.values, traitsOf(one)) && sign(tumor.values, traitsOf(one));
    for (const one of free()) {
      const [only, ...rivals] = tumors.filter((tumor) => match(tumor, one));
      if (only && rivals.length === 0 && known.filter((other) => match(only, other)).length === 1) only.known ??= one;
    }
  }
}

/** A documented tumor that is linked to another of the patient's is not asked about: the two are compared already. */
export function questionsOnKnown(tumor: Tumor, all: Tumor[], known: KnownTumor[]): Question[] {
  const { values, known: own } = tumor;
  if (own) {
    const differs = [datesDiffer, sidesDiffer, subsitesDiffer].some((differ) => differ(values, traitsOf(own)));
    const isOpen = !saidToBe(tumor, own.id) && (differs || !countAsOne(values, traitsOf(own)));
    return isOpen ? [{ kind: "documented", flag: "known-differs", known: own }] : [];
  }
  return known
    .filter((one) => saidToBe(tumor, one.id) === undefined && !all.some((other) => other.known === one))
    .filter((one) => doubtBetween(values, traitsOf(one), false))
    .map((one) => ({ kind: "documented", flag: "possibly-known", known: one }));
}
