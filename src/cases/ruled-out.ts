// A later letter rules out a cancer that earlier ones state, as a histology does after a clinical diagnosis.
import { mayBeReported } from "../fields/gaps.js";
import { findMentions } from "../oncology/find-mentions.js";
import { withoutOtherSide } from "../oncology/side.js";
import { areCompatible, daysApart } from "../text/partial-date.js";
import type { Case } from "./case.js";
import type { PatientTumor, Question } from "./patient.js";

/** A later "no sign of it" tells of a cure. */
const REVISING_DAYS = 183;

export function questionsOnRuledOut(
  { values, sources }: Pick<PatientTumor, "values" | "sources">,
  cases: Case[],
): Question[] {
  const { code, side, firstDiagnosis } = values;
  if (!mayBeReported(values)) return [];
  const namesIt = (label: string): boolean =>
    withoutOtherSide(label, side) === label &&
    findMentions(label).some(({ kind, coding }) => kind !== "metastasis" && coding.icd10 === code?.slice(0, 3));
  const isLater = ({ id, date }: Case): boolean =>
    sources.every(({ case: own }) => own.id !== id) &&
    sources.some(({ case: own }) => !own.date || !date || own.date <= date || areCompatible(own.date, date)) &&
    (!date || !firstDiagnosis || daysApart(date, firstDiagnosis) <= REVISING_DAYS);
  return cases.flatMap((letter): Question | [] => {
    const isAnswered = sources.some(({ tumor }) => tumor.upheld.includes(letter.id));
    const aside =
      !isAnswered &&
      isLater(letter) &&
      letter.outcome.setAside.find(({ reason, label }) => reason === "excluded" && namesIt(label));
    return aside ? { kind: "ruled-out", flag: "ruled-out", letter: letter.id, quote: aside.evidence.text } : [];
  });
}
