import type { Case } from "../cases/case.js";
import type { Reading } from "../documents/document.js";
import type { Annotation } from "../evaluation/annotations.js";
import type { Tumor } from "../extraction/result.js";
import { type Judged, type Lesson, toLesson } from "./entry.js";

/** The model's reasoning is kept only for a tumor that needed no correction. */
export function lessonOfCase(reading: Reading, { tumors }: Case): Lesson {
  return toLesson(
    reading,
    tumors.flatMap(({ decision, values, machine }): Judged[] => {
      if (!decision) return [];
      const { code, firstDiagnosis, label, evidence } = values;
      const quote = evidence.diagnosis ?? { text: label };
      if (decision.verdict === "rejected") return [{ quote, code: null, firstDiagnosis: null }];
      return [
        { quote, code, firstDiagnosis, reasoning: rightReasoning(machine ? [machine] : [], code, firstDiagnosis) },
      ];
    }),
  );
}

/** `answered` are the tumors that a run found in the text. */
export function lessonOfAnnotation(reading: Reading, { tumors }: Annotation, answered: Tumor[] = []): Lesson {
  return toLesson(
    reading,
    tumors.map(({ icd10, firstDiagnosis, quote, details }) => ({
      quote: quote ? { text: quote } : null,
      code: details.icd10Full?.startsWith(`${icd10}.`) ? details.icd10Full : icd10,
      firstDiagnosis,
      reasoning: rightReasoning(answered, icd10, firstDiagnosis),
    })),
  );
}

/** The model's own reading must be right: the result may be the rules'. */
function rightReasoning(tumors: Tumor[], code: string | null, date: Tumor["firstDiagnosis"]): Tumor["reasoning"] {
  return tumors.find(({ readings: { model } }) => model?.icd10 === code?.slice(0, 3) && model?.firstDiagnosis === date)
    ?.reasoning;
}
