import { FIELD_KEYS, pick, type TumorValues } from "../fields/values.js";
import { hashJson } from "../files/hash.js";
import { PATIENT_FLAG_WORDS } from "../wording/decisions.js";
import { type Case, currentTumors } from "./case.js";
import { isRejected, withCorrections } from "./case-tumor.js";
import { comorbiditiesOf } from "./comorbidities.js";
import { conflictsAmong } from "./conflicts.js";
import { sampledDates, withDates } from "./diagnosis-date.js";
import { linkKnown, questionsOnKnown } from "./documented.js";
import { mergeEvents } from "./events/merge.js";
import { areKeptApart, groupSources, shareLetter } from "./group-sources.js";
import { countAsOne, doubtBetween, type TumorTraits } from "./likeness.js";
import { correctionsOf, mergeValues } from "./merge-values.js";
import { mergeFields } from "./own/merge.js";
import {
  type KnownTumor,
  type Patient,
  type PatientFlag,
  type PatientTumor,
  type Question,
  tumorsIn,
} from "./patient.js";
import { contradictionsOf, type Identity } from "./right-patient.js";
import { questionsOnRuledOut } from "./ruled-out.js";
import { deliveredIds, holds, type KeptTumor, nameTumors } from "./tumor-ids.js";

/** What is on record about a patient beside the letters. */
export interface Records {
  known: KnownTumor[];
  kept: KeptTumor[];
  master?: Identity | undefined;
}

type Draft = Pick<PatientTumor, "values" | "sources" | "known">;

const FLAGS = Object.keys(PATIENT_FLAG_WORDS) as PatientFlag[];

export function mergePatient(id: string | null, letters: Case[], records: Records): Patient {
  const cases = letters.map((found) => ({ ...found, contradicts: contradictionsOf(found, letters, records.master) }));
  const mentions = cases.flatMap((found) =>
    currentTumors(found).map((tumor) => ({ case: pick(found, ["id", "name", "file", "date"]), tumor })),
  );
  const drafts = groupSources(mentions).map(
    (sources): Draft => ({ values: mergeValues(sources), sources, known: null }),
  );
  const delivered = deliveredIds(drafts, records.kept);
  linkKnown(drafts, records.known, delivered);
  const ids = nameTumors({ id, cases }, drafts, delivered, records);
  const events = mergeEvents(
    cases,
    drafts.map((draft, index) => ({ ...draft, tumorId: ids[index] as string })),
  );
  const sampled = drafts.map((draft, index) => {
    const dates = sampledDates(
      draft,
      events.filter(({ tumorId }) => tumorId === ids[index]),
    );
    if (Object.keys(dates).length > 0) draft.values = mergeValues(withDates(draft.sources, dates));
    return dates;
  });

  const tumors = drafts.map((draft, index): PatientTumor => {
    const { values, sources } = draft;
    const dates = sampled[index] ?? {};
    const dated = withDates(sources, dates);
    const onKnown = questionsOnKnown(draft, drafts, records.known);
    const onOthers = drafts.flatMap((other, at): Question[] => {
      const flag = other !== draft && doubtAbout(draft, other);
      return flag ? [{ kind: "same-tumor", flag, other: ids[at] as string }] : [];
    });
    const questions = [...onOthers, ...onKnown, ...conflictsAmong(dated, values), ...questionsOnRuledOut(draft, cases)];
    const formerIds = records.kept.flatMap((one) =>
      one.isDelivered && holds(draft, one) && !ids.includes(one.id) ? one.id : [],
    );
    const decided = sources.some(({ tumor }) => tumor.decision);
    const confirmed = mergeValues(sources, { decidedOnly: true });
    const raised = [
      ...questions.map(({ flag }) => flag),
      cases.some((found) => found.contradicts.length > 0 && sources.some((one) => one.case.id === found.id)) &&
        "other-person",
      decided && hasUnreviewedValues(dated, confirmed) && "unreviewed-values",
      !decided && wasRejected(draft, cases) && "rejected-before",
      formerIds.length > 0 && "former-id",
    ];
    return {
      ...{ ...draft, confirmed, decided, questions, formerIds, sampledDates: dates },
      flags: FLAGS.filter((flag) => raised.includes(flag)),
      standing: onKnown.length > 0 ? "conflicting" : draft.known ? "known" : "new",
      tumorId: ids[index] as string,
    };
  });
  const fields = mergeFields(cases, tumors);
  // An action on an event, a comorbidity or an own field is entered on any letter, so each one's revision covers them all.
  const timeline = hashJson([
    [...events, ...comorbiditiesOf({ cases })].map(({ sources, ...one }) => [one, sources.length]),
    fields,
  ]);
  return {
    id,
    tumors,
    events,
    fields,
    cases: cases.map((found) => asPartOf(tumorsIn({ tumors }, found), found, timeline)),
  };
}

function doubtAbout(a: Draft, b: Draft): PatientFlag | null {
  if (areKeptApart(a.sources, b.sources) || (a.known && b.known)) return null;
  const traitsOf = ({ values, sources }: Draft): TumorTraits => ({
    ...values,
    isSecond: sources.some(({ tumor }) => tumor.machine?.second),
  });
  return doubtBetween(traitsOf(a), traitsOf(b), shareLetter(a.sources, b.sources));
}

/** Whether confirming all that the letters say would change the tumor's record. */
function hasUnreviewedValues(sources: Draft["sources"], confirmed: TumorValues): boolean {
  const undecided = sources.map((source) => {
    const corrections = Object.entries(source.tumor.decided).filter(([, one]) => one.isCorrection);
    return { ...source, tumor: { ...source.tumor, decided: Object.fromEntries(corrections) } };
  });
  const all = mergeValues(undecided);
  return FIELD_KEYS.some((key) => key !== "label" && all[key] !== confirmed[key]);
}

function wasRejected({ values, sources }: Draft, cases: Case[]): boolean {
  return cases
    .filter((found) => !sources.some((source) => source.case.id === found.id))
    .some(({ tumors }) => tumors.some((one) => one.machine && isRejected(one) && countAsOne(one.values, values)));
}

/** The case with the corrections of its tumors, and with a revision that changes when one of those tumors does. */
function asPartOf(tumors: PatientTumor[], found: Case, timeline: string): Case {
  const corrected = found.tumors.map((mention) => {
    const own = tumors.find(({ sources }) => sources.some(({ tumor }) => tumor === mention));
    return own ? withCorrections(mention, correctionsOf(own.sources)) : mention;
  });
  const shown = tumors.map(({ values, flags, sources }) => [values, flags, sources.map(({ tumor }) => tumor.id)]);
  const revision = hashJson([found.revision, found.patient, found.contradicts, shown, timeline]).slice(0, 20);
  return { ...found, tumors: corrected, revision };
}
