import type { Constraint, Question } from "../../model/language-model.js";
import {
  aboutText,
  fillPart,
  type Placeholder,
  type PromptTemplate,
  type PromptValues,
} from "../../model/prompt-template.js";
import type { DatePrompt } from "../paper/variants.js";
import { loadPart, type PromptFolder } from "../prompt-folder.js";
import type { StagePrompts } from "../reasoning/notes.js";

export type QuestionName = "diagnoses" | "confirm" | "code" | "date";

/** Every question is appended to `letter`, so that a model reads a letter once for all of them. */
export type GuidedPrompts = Record<QuestionName | "verify" | "letter", PromptTemplate> & {
  datePrompt: DatePrompt;
  reason?: StagePrompts;
};

export function loadQuestion(folder: PromptFolder, name: string, ...required: Placeholder[]): Promise<PromptTemplate> {
  return loadPart(folder, `guided/${name}.txt`, { required }, "guided/letter.txt");
}

export async function loadGuidedPrompts(folder: PromptFolder, datePrompt: DatePrompt): Promise<GuidedPrompts> {
  const verify = await loadQuestion(folder, "verify", "DIAGNOSIS-LABEL", "DATE");
  return {
    datePrompt,
    letter: await folder.load("guided/letter.txt", { required: ["SNIPPET-TEXT"] }),
    diagnoses: await loadQuestion(folder, "diagnoses"),
    confirm: await loadQuestion(folder, "confirm", "DIAGNOSIS-LABEL"),
    code: await loadQuestion(folder, "site", "DIAGNOSIS-LABEL", "CANDIDATES"),
    date: datePrompt === "verify" ? verify : await loadQuestion(folder, "date", "DIAGNOSIS-LABEL", "DATES"),
    verify,
  };
}

export const MAX_TOKENS: Record<Constraint["kind"], number> = { span: 200, choice: 24, free: 24 };

export function guidedQuestion(
  prompts: GuidedPrompts,
  name: QuestionName | "verify",
  text: string,
  values: PromptValues,
  constraint: Constraint,
): Question {
  const question = fillPart(prompts[name], values);
  return { ...aboutText(prompts.letter, text, question), constraint, maxTokens: MAX_TOKENS[constraint.kind] };
}
