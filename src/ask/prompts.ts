import { loadPart, type PromptFolder } from "../extraction/prompt-folder.js";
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
    const [file, isWhole] = [`ask/${name}.txt`, ["excerpt", "dialogue", "terms"].includes(name)];
    prompts[name] = await (isWhole ? folder.load(file, { required }) : loadPart(folder, file, { required }));
  }
  return prompts as AskPrompts;
}
