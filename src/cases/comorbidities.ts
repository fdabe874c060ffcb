// A patient's other diagnoses across their letters, and what people have decided about them.
import { group, least } from "d3-array";
import type { Comorbidity } from "../fields/comorbidity.js";
import { pick } from "../fields/values.js";
import { type Action, ActionRefused } from "./actions.js";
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
  /** The confirmed ones first, then the surest and most exact. */
  sources: (Comorbidity & { case: Pick<Case, "id" | "name" | "file" | "date"> })[];
}

function namedIn({ outcome, comorbidityDecisions }: Case): Comorbidity[] {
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
      const rank = ({ needsReview, icd10Full, case: { id } }: (typeof named)[number]): number =>
        (own.some((one) => one.case === id) ? 0 : 8) +
        (needsReview ? 4 : 0) +
        (icd10Full ? +(icd10Full[4] === "9") : 2);
      const sources = named.toSorted((a, b) => rank(a) - rank(b));
      const decision = last ? pick(last, ["verdict", "by", "at"]) : null;
      return sources.slice(0, 1).map(({ case: _, ...lead }) => ({
        ...{ ...lead, decision, sources },
        ...(decision && { needsReview: false, reasons: [] }),
      }));
    });
}

export const isStruck = ({ decision }: Pick<PatientComorbidity, "decision">): boolean =>
  decision?.verdict === "rejected";

/** It is entered on each letter that names the category, so that it goes where the letter goes. */
export function comorbidityDecisionsOf(action: Action, patient: Patient): NewComorbidityDecision[] {
  if (action.kind !== "confirm-comorbidities" && action.kind !== "reject-comorbidities") return [];
  const verdict = action.kind === "confirm-comorbidities" ? "confirmed" : "rejected";
  return action.codes.flatMap((icd10) => {
    const decided = patient.cases
      .map(
        (found) =>
          ({ case: found.id, icd10, verdict, shown: namedIn(found).filter((one) => one.icd10 === icd10) }) as const,
      )
      .filter(({ shown }) => shown.length > 0);
    if (decided.length === 0) throw new ActionRefused("Diese Begleiterkrankung nennt kein Brief mehr.");
    return decided;
  });
}
