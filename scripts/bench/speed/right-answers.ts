import assert from "node:assert";
import { greatest, sum } from "d3-array";
import type { AnnotatedDocument } from "../../../dist/evaluation/annotations.js";
import { MAX_TOKENS } from "../../../dist/extraction/paper/steps.js";
import type { AnnotatedTumor } from "../../../dist/fields/annotation.js";
import type { Constraint, LanguageModel, Question } from "../../../dist/index.js";
import { simulatedReader } from "../../simulated/reader.js";

const linesOf = (text: string) => text.split("\n").map((line) => line.trim());

/**
 * A weak model that finds no tumor is never asked steps 2 and 3, and so looks fast. This one does the real work for
 * each prompt and for as many tokens as the right answer has, and then gives the right answer from the labels.
 */
export function withRightAnswers(model: LanguageModel, documents: AnnotatedDocument[]): LanguageModel {
  const count = (content: string) => model.countTokens([{ role: "user", content }]);
  return {
    ...model,
    answer: async (question, signal) => {
      const prompt = question.messages.at(-1)?.content ?? "";
      // `paper` shows only a block's diagnosis sections.
      const document = greatest(documents, ({ text }) =>
        sum(linesOf(text), (line) => (prompt.includes(line) ? line.length : 0)),
      );
      assert(document);
      const { kind } = question.constraint;
      const text =
        kind === "free" ? paperAnswer(document, question) : (await simulatedReader(document, 1)(question)).text;
      const right = { text, finish: "complete", probabilities: null } as const;
      if (kind === "choice") return { ...(await model.answer(question, signal)), ...right };
      // One endless word keeps it from stopping early.
      const word = "1234567890".repeat(100);
      const constraint: Constraint = { kind: "span", text: word, most: 1, none: word };
      const maxTokens = Math.max(1, (await count(`a${text}`)) - (await count("a")));
      return { ...(await model.answer({ ...question, constraint, maxTokens }, signal)), ...right };
    },
  };
}

function paperAnswer({ annotation: { tumors } }: AnnotatedDocument, { messages, maxTokens }: Question): string {
  const labelOf = ({ quote }: AnnotatedTumor) => (quote ?? "").replace(/\s+/g, " ");
  if (maxTokens === MAX_TOKENS[1]) return JSON.stringify(tumors.map(labelOf));
  const asked = messages.at(-1)?.content ?? "";
  const tumor = tumors.find((one) => asked.includes(`"${labelOf(one)}"`));
  if (asked.includes("nach ICD-10 kodiert")) return tumor?.icd10 ?? "";
  return tumor?.firstDiagnosis?.split("-").reverse().join(".") ?? "Nein";
}
