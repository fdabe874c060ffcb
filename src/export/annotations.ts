import { type Case, standingTumors } from "../cases/case.js";
import { DETAILS, pick, realSide } from "../fields/values.js";

/** A closed case in the shape of UroLlmEvalSet. A date that a person estimated is not one that the text gives. */
export function toAnnotation(found: Case, id: string, text: string, isTerminal: (code: string) => boolean): object {
  const label = standingTumors(found).map(({ values }) => {
    const { code, firstDiagnosis, dateNote, evidence } = values;
    const icd10Full = code !== null && isTerminal(code) ? code : null;
    const details = { quote: evidence.diagnosis?.text, icd10Full, side: realSide(values), ...pick(values, DETAILS) };
    return {
      diagnosis: code?.slice(0, 3),
      date: (dateNote === null && firstDiagnosis) || "0",
      ...Object.fromEntries(Object.entries(details).filter(([, value]) => value)),
    };
  });
  return { id, patient: found.patient, text, label };
}
