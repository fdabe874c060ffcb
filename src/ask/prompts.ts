import { TumordokuError } from "../errors.js";
import type { PromptFolder } from "../extraction/prompt-folder.js";
import type { Placeholder, PromptTemplate } from "../model/prompt-template.js";

/** `excerpt` and `dialogue` show a text. `terms` stands alone. Each of the others is appended to a text. */
const PLACEHOLDERS = {
  excerpt: ["SNIPPET-TEXT"],
  terms: ["QUESTION"],
  check: ["QUESTION"],
  quote: ["QUESTION"],
  compare: ["QUESTION"],
  value: ["QUESTION", "CANDIDATES"],
  dialogue: ["SNIPPET-TEXT"],
  reason: ["CANDIDATES"],
  next: ["CANDIDATES"],
} satisfies Record<string, Placeholder[]>;

export type AskPrompts = Record<keyof typeof PLACEHOLDERS, PromptTemplate>;

export async function loadAskPrompts(folder: PromptFolder): Promise<AskPrompts> {
  const prompts: Record<string, PromptTemplate> = {};
  for (const [name, required] of Object.entries<Placeholder[]>(PLACEHOLDERS)) {
    const template = await folder.load(`ask/${name}.txt`, { required });
    if (template.turns.length > 1 && !["excerpt", "dialogue", "terms"].includes(name))
      throw new TumordokuError(`The prompt ask/${name}.txt has several turns. Make it one question.`);
    prompts[name] = template;
  }
  return prompts as AskPrompts;
}
