import { existsSync } from "node:fs";
import { join } from "node:path";
import { TumordokuError } from "../../errors.js";
import { type GuidedPrompts, loadGuidedPrompts, type QuestionName } from "../../extraction/guided/prompts.js";
import type { DatePrompt } from "../../extraction/paper/variants.js";
import type { PromptFolder } from "../../extraction/prompt-folder.js";
import { readTextFile } from "../../files/decode.js";
import { packagePath } from "../../files/package.js";
import { parsePromptTemplate } from "../../model/prompt-template.js";
import { fileOf, instructionOf, promptsWith } from "./steps.js";

export interface Wordings {
  question: QuestionName;
  /** They differ in this question alone. The first is the one in use. */
  variants: GuidedPrompts[];
}

/** Each question has one file, with one wording a turn. Questions that the user's folder lacks are left out. */
export async function loadWordings(
  folder: PromptFolder,
  datePrompt: DatePrompt,
  questions: QuestionName[],
  directory: string = packagePath("prompts-de/wordings"),
): Promise<Wordings[]> {
  const inUse = await loadGuidedPrompts(folder, datePrompt);
  const all: Wordings[] = [];
  for (const question of questions) {
    const file = fileOf(question, datePrompt);
    const path = join(directory, file);
    if (!existsSync(path)) continue;
    const { turns } = parsePromptTemplate(await readTextFile(path), path, {
      required: [],
      optional: ["SNIPPET-TEXT", "DIAGNOSIS-LABEL", "CANDIDATES", "DATES", "DATE"],
    });
    if (turns.some(({ role }) => role !== "user")) {
      throw new TumordokuError(
        `${path} has a System or Assistant turn. Give each wording a "User:" turn, and no other.`,
      );
    }
    const variants = new Map([[instructionOf(inUse, question), inUse]]);
    for (const [index, { content }] of turns.entries()) {
      const origin = `${path} (wording ${index + 1})`;
      variants.set(content, await promptsWith(folder, datePrompt, { [file]: `User: ${content}` }, origin));
    }
    all.push({ question, variants: [...variants.values()] });
  }
  if (all.length > 0) return all;
  const names = questions.map((question) => fileOf(question, datePrompt)).join(", ");
  throw new TumordokuError(`${directory} holds none of ${names}. Give --wordings a folder like prompts-de/wordings.`);
}
