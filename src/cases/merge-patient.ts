import { PATIENT_FLAG_WORDS } from "../wording/decisions.js";
import { type Case, currentTumors } from "./case.js";
import { groupSources, shareLetter } from "./group-sources.js";
import {
  countAsOne,
  datesDiffer,
  doubtBetween,
  SIGNS,
  sidesDiffer,
  subsitesDiffer,
  type TumorTraits,
} from "./likeness.js";
import { mergeValues } from "./merge-values.js";
import type { KnownTumor, Patient, PatientFlag, PatientTumor } from "./patient.js";
import { nameTumors } from "./tumor-ids.js";

type Draft = Pick<PatientTumor, "values" | "sources" | "decided" | "flags" | "known">;

const FLAGS = Object.keys(PATIENT_FLAG_WORDS) as PatientFlag[];

/** `keptSites` is as for `nameTumors`. */
export function mergePatient(
  id: string | null,
  cases: Case[],
  known: KnownTumor[] = [],
  keptSites: Map<number, string> = new Map(),
): Patient {
  const mentions = cases.flatMap((found) => {
    const reference = { id: found.id, name: found.name, source: found.source, patient: found.patient };
    return currentTumors(found).map((tumor) => ({ case: reference, tumor }));
  });
  const drafts = groupSources(mentions).map((sources): Draft => ({ ...mergeValues(sources), sources, known: null }));
  linkKnown(drafts, known);
  const ids = nameTumors({ id, cases }, drafts, known, keptSites);
  // A tumor that was exported under the hospital's id stays that tumor, however it is corrected.
  for (const [index, draft] of drafts.entries()) draft.known ??= known.find((one) => one.id === ids[index]) ?? null;

  const tumors = drafts.map((draft, index): PatientTumor => {
    const kept = new Set(draft.sources.flatMap(({ tumor }) => tumor.registryId ?? []));
    const formerIds = [...kept].filter((one) => !ids.includes(one));
    const conflict = conflictWithKnown(draft, drafts, known);
    const doubts = drafts
      .filter((other) => other !== draft)
      .map((other) => doubtBetween(draft.values, other.values, shareLetter(draft.sources, other.sources)));
    const raised = [...draft.flags, ...doubts, conflict, formerIds.length > 0 && "former-id"];
    return {
      ...draft,
      flags: FLAGS.filter((flag) => raised.includes(flag)),
      standing: conflict ? "conflicting" : draft.known ? "known" : "new",
      tumorId: ids[index] as string,
      formerIds,
    };
  });
  return { id, cases, tumors };
}

function traitsOf(known: KnownTumor): TumorTraits {
  return { ...known, label: "" };
}

/** Links only where each is the other's one match. */
function linkKnown(drafts: Draft[], known: KnownTumor[]): void {
  for (const sign of SIGNS) {
    const match = ({ values }: Draft, one: KnownTumor): boolean =>
      countAsOne(values, traitsOf(one)) && sign(values, traitsOf(one));
    for (const one of known.filter((other) => !drafts.some((draft) => draft.known === other))) {
      const [only, ...rivals] = drafts.filter((draft) => match(draft, one));
      if (only && rivals.length === 0 && known.filter((other) => match(only, other)).length === 1) only.known ??= one;
    }
  }
}

function conflictWithKnown(
  { values, sources, known: own }: Draft,
  drafts: Draft[],
  known: KnownTumor[],
): PatientFlag | null {
  if (own) {
    const differs = [datesDiffer, sidesDiffer, subsitesDiffer].some((differ) => differ(values, traitsOf(own)));
    return differs || !countAsOne(values, traitsOf(own)) ? "known-differs" : null;
  }
  const mayBe = (one: KnownTumor): boolean => {
    const listedApart = drafts.some((draft) => draft.known === one && shareLetter(draft.sources, sources));
    return doubtBetween(values, traitsOf(one), listedApart) !== null;
  };
  return known.some(mayBe) ? "possibly-known" : null;
}
