import { UsageError } from "../../errors.js";
import { type GuidedPrompts, loadGuidedPrompts, type QuestionName } from "../../extraction/guided/prompts.js";
import type { DatePrompt } from "../../extraction/paper/variants.js";
import type { PromptFolder } from "../../extraction/prompt-folder.js";
import { parsePromptTemplate } from "../../model/prompt-template.js";

export const STEP_OF: Record<QuestionName, number> = { diagnoses: 1, confirm: 1, code: 2, date: 3 };

export interface QuestionChoice {
  step?: number;
  /** One of step 1's questions: the list, or yes or no about one wording. */
  question?: "diagnoses" | "confirm";
}

export function chosenQuestions({ step, question }: QuestionChoice): [QuestionName, ...QuestionName[]] {
  const [first, ...rest] = (Object.keys(STEP_OF) as QuestionName[]).filter(
    (name) => STEP_OF[name] === (step ?? STEP_OF[name]) && name === (question ?? name),
  );
  if (first) return [first, ...rest];
  throw new UsageError("There is no such question. Give --step 1, 2 or 3, and --question only with step 1.");
}

export function fileOf(question: QuestionName, datePrompt: DatePrompt): string {
  if (question === "code") return "site.txt";
  return `${question === "date" && datePrompt === "verify" ? "verify" : question}.txt`;
}

/** The folder's prompts with some files replaced, checked as any others are. `origin` names them in errors. */
export function promptsWith(
  folder: PromptFolder,
  datePrompt: DatePrompt,
  files: Record<string, string>,
  origin: string,
): Promise<GuidedPrompts> {
  const load: PromptFolder["load"] = async (name, placeholders) => {
    const source = files[name.replace("guided/", "")];
    return source === undefined ? folder.load(name, placeholders) : parsePromptTemplate(source, origin, placeholders);
  };
  return loadGuidedPrompts({ ...folder, load }, datePrompt);
}

export function instructionOf(prompts: GuidedPrompts, question: QuestionName): string {
  return prompts[question].turns[0]?.content ?? "";
}
