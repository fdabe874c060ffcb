// The study's three questions. `extract --method paper` and the study both ask them here, and so share answers.
import type { Question } from "../../model/language-model.js";
import { fillPrompt, type Placeholder, type PromptTemplate, type PromptValues } from "../../model/prompt-template.js";
import type { PromptFolder } from "../prompt-folder.js";
import { datesNearLabel, listStudyDates } from "./baseline.js";
import { isVerify, type Step } from "./variants.js";

export interface Design {
  step: Step;
  variant: string;
  template: PromptTemplate;
}

export const MAX_TOKENS: Record<Step, number> = { 1: 80, 2: 50, 3: 50 };

export async function loadDesign(folder: PromptFolder, step: Step, variant: string): Promise<Design> {
  const required: Placeholder[] = [];
  if (step !== 2 || variant.endsWith("-ctx")) required.push("SNIPPET-TEXT");
  if (step > 1) required.push("DIAGNOSIS-LABEL");
  if (variant.endsWith("-dates")) required.push("DATES");
  if (isVerify(variant)) required.push("DATE");
  const template = await folder.load(`step${step}/${variant}.txt`, { required, optional: ["SNIPPET-TEXT"] });
  return { step, variant, template };
}

function toQuestion({ step, template }: Design, values: PromptValues, oneDate = false): Question {
  return { ...fillPrompt(template, values, oneDate), constraint: { kind: "free" }, maxTokens: MAX_TOKENS[step] };
}

export function diagnosesQuestion(design: Design, text: string): Question {
  return toQuestion(design, { "SNIPPET-TEXT": text });
}

export function codeQuestion(design: Design, text: string, label: string): Question {
  return toQuestion(design, { "SNIPPET-TEXT": text, "DIAGNOSIS-LABEL": label });
}

export interface DateQuestion {
  question: Question;
  /** The date that a verify variant asks about, as the text writes it. */
  date: string | null;
}

/** One question, or one for each date near the label; none where a design needs dates and the text has none. */
export function dateQuestions(design: Design, text: string, label: string): DateQuestion[] {
  const values = { "SNIPPET-TEXT": text, "DIAGNOSIS-LABEL": label };
  if (isVerify(design.variant)) {
    const dates = new Set(datesNearLabel(text, label, 2).map((date) => date.text));
    return [...dates].map((date) => ({ question: toQuestion(design, { ...values, DATE: date }), date }));
  }
  const dates = listStudyDates(text);
  if (design.variant.endsWith("-dates") && dates.length === 0) return [];
  return [{ question: toQuestion(design, { ...values, DATES: dates.join(", ") }, dates.length === 1), date: null }];
}
