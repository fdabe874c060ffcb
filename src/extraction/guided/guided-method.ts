import { hashJson } from "../../hash.js";
import { type LanguageModel, ModelUnavailableError } from "../../model/language-model.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import type { Calibration } from "../calibration/calibration.js";
import type { Method } from "../method.js";
import type { DatePrompt } from "../paper/variants.js";
import { openPromptFolder } from "../prompt-folder.js";
import { loadGuidedPrompts } from "./prompts.js";
import { type Readers, readTwice } from "./read-twice.js";
import { settle } from "./settle.js";

export interface GuidedReaders extends Readers {
  promptHash: string;
  notes: string[];
}

/** The prompts are checked first, so that a broken one is refused before a model is opened. */
export async function openReaders(
  options: { datePrompt?: DatePrompt; prompts?: string },
  coding: CodingOptions,
  openModel: () => Promise<LanguageModel>,
): Promise<GuidedReaders> {
  const folder = await openPromptFolder(options.prompts);
  const prompts = await loadGuidedPrompts(folder, options.datePrompt ?? "direct");
  const model = await openModel();
  if (!(["span", "choice"] as const).every((kind) => model.capabilities.constraints.includes(kind))) {
    throw new ModelUnavailableError(
      `${model.identity.name} cannot be held to a text or to choices. Use --method paper.`,
    );
  }
  return { model, prompts, coding, promptHash: hashJson(prompts), notes: folder.notes() };
}

export function guidedMethod(readers: GuidedReaders, calibration: Calibration | null): Method {
  const { model, prompts, promptHash, notes } = readers;
  const advice =
    `${model.identity.name} is not calibrated for these prompts, so each of its dissents is flagged. ` +
    "`tumordoku model calibrate` measures how far it can be trusted.";
  return {
    name: "guided",
    model,
    promptHash,
    settings: { datePrompt: prompts.datePrompt, calibration: calibration && hashJson(calibration) },
    notes: calibration ? notes : [...notes, advice],
    read: async (reading, ask) => settle(reading, await readTwice(readers, reading, ask, calibration), calibration),
  };
}
