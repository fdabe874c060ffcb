import type { Case } from "../cases/case.js";
import type { Annotation } from "../fields/annotation.js";
import type { Outcome } from "../fields/result.js";
import type { Reading } from "../text/reading.js";
import { type Judged, type Lesson, toLesson } from "./entry.js";

export function lessonOfCase(reading: Reading, { tumors, outcome }: Case): Lesson {
  const judged = tumors.flatMap(({ decision, values }): Judged[] => {
    if (!decision) return [];
    const { code, firstDiagnosis, label, evidence } = values;
    const quote = evidence.diagnosis ?? { text: label };
    return [
      decision.verdict === "rejected" ? { quote, code: null, firstDiagnosis: null } : { quote, code, firstDiagnosis },
    ];
  });
  return withSources(toLesson(reading, withReasoning(judged, outcome)), outcome);
}

/** `outcome` is what a run made of the text. */
export function lessonOfAnnotation(reading: Reading, { tumors, optional }: Annotation, outcome?: Outcome): Lesson {
  const judged = tumors.map(({ icd10, firstDiagnosis, quote, details }) => ({
    quote: quote ? { text: quote } : null,
    code: details.icd10Full?.startsWith(`${icd10}.`) ? details.icd10Full : icd10,
    firstDiagnosis,
  }));
  return withSources(toLesson(reading, withReasoning(judged, outcome), optional), outcome);
}

/**
 * Reasoning is about the whole letter, so it is kept only where the model's own reading of every tumor was right. The
 * result may be the rules'.
 */
function withReasoning(judged: Judged[], outcome: Outcome | undefined): Judged[] {
  const unmatched = new Set(outcome?.tumors.filter(({ readings }) => readings.model));
  const reasoned: Judged[] = [];
  for (const one of judged) {
    const tumor = [...unmatched].find(
      ({ readings: { model } }) =>
        model?.icd10 === one.code?.slice(0, 3) && model?.firstDiagnosis === one.firstDiagnosis,
    );
    if (tumor) unmatched.delete(tumor);
    else if (one.code !== null) return judged;
    reasoned.push({ ...one, reasoning: tumor?.reasoning });
  }
  return unmatched.size > 0 ? judged : reasoned;
}

function withSources(lesson: Lesson, outcome: Outcome | undefined): Lesson {
  if (!outcome?.examples?.length || !lesson.answers.some(({ reasoning }) => reasoning)) return lesson;
  return { ...lesson, mayQuote: outcome.examples.map((source) => source.case) };
}
