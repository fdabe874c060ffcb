import { datesNearLabel } from "../../extraction/paper/baseline.js";
import { parseCode, parseDiagnoses } from "../../extraction/paper/parsers.js";
import { codeQuestion, type Design, dateQuestions, diagnosesQuestion } from "../../extraction/paper/steps.js";
import type { Question } from "../../model/language-model.js";
import { annotatedDate } from "./items.js";
import { BASELINES, type Row, type Study, type StudyRun } from "./study.js";

/** A row whose question is still to be asked. Without a question, its answer stands. */
export interface Pending {
  row: Row;
  question: Question | null;
}

/** What the study records where there is no date to name or to ask about. */
const NONE = "Nein";

export function pendingRows(study: Study, design: Design, earlier: StudyRun | null): Pending[] {
  const pending = (row: Omit<Row, "query" | "answer">, question: Question | null): Pending => ({
    row: { ...row, query: question?.messages ?? null, answer: NONE },
    question,
  });
  if (!earlier)
    return study.snippets.flatMap(({ text }, snippet) => pending({ snippet }, diagnosesQuestion(design, text)));
  if (design.step === 2) {
    return earlier.rows.flatMap(({ snippet, answer }) =>
      (parseDiagnoses(answer)?.labels ?? []).map((given) => {
        const label = typeof given === "string" ? given : JSON.stringify(given);
        return pending({ snippet, label }, codeQuestion(design, study.snippets[snippet]?.text ?? "", label));
      }),
    );
  }
  return rightlyCoded(study, earlier).flatMap(({ text, ...row }) => {
    const questions = dateQuestions(design, text, row.label);
    if (questions.length === 0) return [pending(row, null)];
    return questions.map(({ question, date }) =>
      pending(date === null ? row : { ...row, queriedDate: date }, question),
    );
  });
}

export function baselineRows(study: Study, variant: string, earlier: StudyRun): Row[] {
  return rightlyCoded(study, earlier).map(({ text, ...row }) => ({
    ...row,
    query: null,
    answer: datesNearLabel(text, row.label, BASELINES.indexOf(variant))[0]?.text ?? NONE,
  }));
}

function rightlyCoded(
  { snippets }: Study,
  codes: StudyRun,
): { snippet: number; text: string; label: string; codeAnswer: string }[] {
  return codes.rows.flatMap(({ snippet, label = "", answer }) => {
    const document = snippets[snippet];
    if (!document || annotatedDate(document.annotation, parseCode(answer)) === undefined) return [];
    return [{ snippet, text: document.text, label, codeAnswer: answer }];
  });
}
