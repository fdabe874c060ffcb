import { readdir, readFile, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { TumordokuError } from "../../errors.js";
import type { GuidedPrompts, QuestionName } from "../../extraction/guided/prompts.js";
import type { PromptFolder } from "../../extraction/prompt-folder.js";
import { parseJson } from "../../files/json-shape.js";
import { packagePath } from "../../files/package.js";
import { writeWholeFile } from "../../files/whole-file.js";
import type { Part } from "./rewrite.js";
import { fileOf, instructionOf, promptsWith } from "./steps.js";

/** The two texts that the optimiser may change. `system` is empty where letter.txt begins with none. */
export type Draft = Record<Part, string>;

export interface Drafts {
  start: Draft;
  /** Null where the draft breaks the notation. */
  compile(draft: Draft): Promise<GuidedPrompts | null>;
  /** Writes all the prompts that `guided` may use, so that the folder stands by itself. */
  write(draft: Draft, out: string): Promise<void>;
}

const FOLDERS = ["guided", "memory", "reason", "reflect"];

export async function openDrafts(
  folder: PromptFolder,
  prompts: GuidedPrompts,
  question: QuestionName,
): Promise<Drafts> {
  const letter = await folder.read("guided/letter.txt");
  const first = prompts.letter.turns[0];
  const top = (first?.role === "system" ? first.content : first?.content.split(/\n\s*\n/)[0]) ?? "";
  const start = { instruction: instructionOf(prompts, question), system: top.includes("[SNIPPET-TEXT]") ? "" : top };
  const filesOf = ({ instruction, system }: Draft): Record<string, string> => ({
    [fileOf(question, prompts.datePrompt)]: `User: ${instruction}\n`,
    "letter.txt": letter.replace(start.system, () => system),
  });
  return {
    start,
    compile: async (draft) => {
      try {
        const compiled = await promptsWith(folder, prompts.datePrompt, filesOf(draft), "candidate");
        const isWhole = instructionOf(compiled, question) === draft.instruction;
        return isWhole && compiled.letter.turns.length === prompts.letter.turns.length ? compiled : null;
      } catch (error) {
        if (error instanceof TumordokuError) return null;
        throw error;
      }
    },
    write: async (draft, out) => {
      for (const part of FOLDERS) {
        const changed = part === "guided" ? filesOf(draft) : {};
        for (const file of await readdir(packagePath(`prompts-de/${part}`))) {
          await writeWholeFile(join(out, part, file), changed[file] ?? (await folder.read(`${part}/${file}`)));
        }
      }
    },
  };
}

/**
 * An earlier search's prompts would pass for the winner of this one, so they go, as its other files are replaced.
 * A folder that no search has written prompts to stays as it is. Gives whether there were any.
 */
export async function removeEarlierWinner(out: string): Promise<boolean> {
  const earlier = parseJson(await readFile(join(out, "result.json"), "utf8").catch(() => "")) as
    | { winner?: unknown }
    | undefined;
  if (!earlier?.winner) return false;
  for (const part of FOLDERS) {
    for (const file of await readdir(packagePath(`prompts-de/${part}`)))
      await rm(join(out, part, file), { force: true });
    // It fails, and the folder stays, where that holds other files too.
    await rmdir(join(out, part)).catch(() => undefined);
  }
  return true;
}
