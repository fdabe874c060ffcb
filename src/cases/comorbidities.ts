// A patient's other diagnoses across their letters, and what people have decided about them.
import { group, least } from "d3-array";
import type { Comorbidity } from "../fields/comorbidity.js";
import { pick } from "../fields/values.js";
import type { Case } from "./case.js";
import type { Signature } from "./decision.js";
import type { Patient } from "./patient.js";

/** A decision is about a category, so that it outlasts a run that reads a more exact code. */
export interface NewComorbidityDecision {
  case: number;
  icd10: string;
  verdict: "confirmed" | "rejected";
  /** What the letter said of the category when it was decided. That stands, whatever a later run reads. */
  shown: Comorbidity[];
}

/** A later action has a higher number. */
export type ComorbidityDecision = NewComorbidityDecision & Signature & { action: number };

/** One category, however many letters name it. Its code and quote are those of its first source. */
export interface PatientComorbidity extends Comorbidity {
  decision: (Signature & Pick<ComorbidityDecision, "verdict">) | null;
  /** The last decided ones first, then the surest and most exact. */
  sources: (Comorbidity & { case: Pick<Case, "id" | "name" | "file" | "date"> })[];
}

const OUTDATED = "comorbidity-outdated";
export const isOutdated = ({ reasons }: Comorbidity): boolean => reasons.includes(OUTDATED);
export const flagged = (one: Comorbidity, isSo: boolean): Comorbidity => ({
  ...one,
  needsReview: isSo,
  reasons: isSo ? [OUTDATED] : [],
});

/** A decision lifts the machine's doubts, but not one that a later version of the letter has raised. */
export const asDecided = (one: Comorbidity): Comorbidity => flagged(one, isOutdated(one));

/** Of two entries of one category: whether `one` may mean the other's disease. A KHK and an old infarction are two. */
export function mayBe({ icd10Full: one }: Comorbidity, { icd10Full: other }: Comorbidity): boolean {
  return !one || one[4] === "9" || one.slice(0, 5) === other?.slice(0, 5);
}

/** A decision that saw an earlier version of the letter, beside what was read in the present one. */
export function inNewVersion(decision: ComorbidityDecision, read: Comorbidity[] = []): ComorbidityDecision {
  const named = read.filter(({ icd10 }) => icd10 === decision.icd10);
  const { shown } = decision;
  // The same words keep the code that a person has given them.
  const present = named.map((one) => {
    const decided = shown.find(({ evidence }) => evidence.text === one.evidence.text) ?? one;
    const isNew = shown.every(({ icd10Full }) => icd10Full !== decided.icd10Full);
    return flagged({ ...decided, evidence: one.evidence }, isNew);
  });
  const gone = shown.filter((one) => !present.some((now) => mayBe(one, now)));
  // The quote has no place in this version's text.
  const unplaced = gone.map((one) => flagged({ ...one, evidence: { ...one.evidence, start: 0, end: 0 } }, true));
  return { ...decision, shown: [...present, ...unplaced] };
}

export function namedIn({ outcome, comorbidityDecisions }: Case): Comorbidity[] {
  const decided = new Map(comorbidityDecisions.map(({ icd10, shown }) => [icd10, shown]));
  return [...(outcome.comorbidities ?? []).filter(({ icd10 }) => !decided.has(icd10)), ...[...decided.values()].flat()];
}

/** Struck ones too, in the order of their codes. One letter that names it plainly lifts the others' doubts. */
export function comorbiditiesOf({ cases }: Pick<Patient, "cases">): PatientComorbidity[] {
  const all = cases.flatMap((found) =>
    namedIn(found).map((one) => ({ ...one, case: pick(found, ["id", "name", "file", "date"]) })),
  );
  const decisions = group(
    cases.flatMap((found) => found.comorbidityDecisions),
    ({ icd10 }) => icd10,
  );
  return [...group(all, ({ icd10 }) => icd10)]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([icd10, named]) => {
      const own = decisions.get(icd10) ?? [];
      const last = least(own, ({ action }) => -action);
      const rank = ({ needsReview, reasons, icd10Full, case: { id } }: (typeof named)[number]): number =>
        (reasons.includes(OUTDATED) ? 32 : 0) +
        (own.some((one) => one.case === id && one.action === last?.action) ? 0 : 16) +
        (own.some((one) => one.case === id) ? 0 : 8) +
        (needsReview ? 4 : 0) +
        (icd10Full ? +(icd10Full[4] === "9") : 2);
      const sources = named.toSorted((a, b) => rank(a) - rank(b));
      const decision = last ? pick(last, ["verdict", "by", "at"]) : null;
      return sources.slice(0, 1).map(({ case: _, ...lead }) => ({
        ...(decision ? flagged(lead, !isStruck({ decision }) && isOutdated(lead)) : lead),
        ...{ decision, sources },
      }));
    });
}

export const isStruck = ({ decision }: Pick<PatientComorbidity, "decision">): boolean =>
  decision?.verdict === "rejected";
