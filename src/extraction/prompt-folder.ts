import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { errorCode, TumordokuError } from "../errors.js";
import { readTextFile } from "../files/decode.js";
import { packagePath } from "../files/package.js";
import { type PlaceholderRules, type PromptTemplate, parsePromptTemplate } from "../model/prompt-template.js";

export interface PromptFolder {
  /** `name` is a path such as `step1/6-uro.txt`. */
  load(name: string, placeholders: PlaceholderRules): Promise<PromptTemplate>;
  /** The file as it is written. */
  read(name: string): Promise<string>;
  /** Says which of the loaded prompts the user's folder lacked. */
  notes(): string[];
}

/** The user's prompts, with ours behind them. */
export async function openPromptFolder(folder: string | undefined): Promise<PromptFolder> {
  const own = new Map<string, string>();
  if (folder !== undefined) {
    const files = await readdir(folder, { recursive: true }).catch((error: unknown) => {
      throw new TumordokuError(
        `The prompt folder ${folder} cannot be read (${errorCode(error)}). Give --prompts a folder laid out like prompts-de.`,
      );
    });
    for (const file of files) own.set(file.replaceAll("\\", "/").toLowerCase(), join(folder, file));
  }
  const fallbacks = new Set<string>();
  const pathOf = (name: string): string => own.get(name) ?? packagePath(`prompts-de/${name}`);
  return {
    read: (name) => readTextFile(pathOf(name)),
    load: async (name, placeholders) => {
      const path = pathOf(name);
      if (folder !== undefined && !own.has(name)) fallbacks.add(name);
      return parsePromptTemplate(await readTextFile(path), path, placeholders);
    },
    notes: () =>
      fallbacks.size > 0 ? [`${folder} lacks ${[...fallbacks].join(", ")}: falling back to the built-in wording.`] : [],
  };
}

/** A prompt that goes into another one, and so has a single turn. `frame` is the one that may hold examples. */
export async function loadPart(
  folder: PromptFolder,
  name: string,
  placeholders: PlaceholderRules,
  frame?: string,
): Promise<PromptTemplate> {
  const template = await folder.load(name, placeholders);
  if (template.turns.length === 1) return template;
  const remedy = frame ? `Move its examples to ${frame}` : 'Make it a single "User:" turn';
  throw new TumordokuError(`The prompt ${name} has several turns. ${remedy}.`);
}
