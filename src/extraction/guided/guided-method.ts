import { existsSync } from "node:fs";
import { join } from "node:path";
import { hashJson } from "../../files/hash.js";
import { type LanguageModel, ModelUnavailableError } from "../../model/language-model.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import { type Calibration, isOfEvents } from "../calibration.js";
import type { Method } from "../method.js";
import type { DatePrompt } from "../paper/variants.js";
import { type EventCheck, pipeline } from "../pipeline.js";
import { openPromptFolder } from "../prompt-folder.js";
import { loadStages } from "../reasoning/notes.js";
import type { ReasoningOptions } from "../reasoning/stages.js";
import { rulesExtractor } from "../rules/extractor.js";
import { askAboutEvents } from "./events/inquiry.js";
import { type EventPrompts, loadEventPrompts } from "./events/prompts.js";
import { settleEvents } from "./events/settle-events.js";
import { modelExtractor, type Readers } from "./extractor.js";
import { loadGuidedPrompts } from "./prompts.js";
import { FIXED_ANSWERS } from "./questions.js";

export interface GuidedReaders extends Readers {
  /** Of the questions about tumors. */
  promptHash: string;
  eventPrompts: EventPrompts;
  notes: string[];
}

/** The prompts are checked first, so that a broken one is refused before a model is opened. */
export async function openReaders(
  options: { datePrompt?: DatePrompt; prompts?: string } & ReasoningOptions,
  coding: CodingOptions,
  openModel: () => Promise<LanguageModel>,
): Promise<GuidedReaders> {
  const folder = await openPromptFolder(options.prompts);
  // Reasoning changes every answer, so it is among the prompts that a calibration is made for. A second look is not.
  const reason = await loadStages(folder, "reason", options);
  const prompts = { ...(await loadGuidedPrompts(folder, options.datePrompt ?? "direct")), reason };
  const eventPrompts = await loadEventPrompts(folder, prompts.letter);
  const reflection = await loadStages(folder, "reflect", options);
  const model = await openModel();
  if (!(["span", "choice"] as const).every((kind) => model.capabilities.constraints.includes(kind))) {
    throw new ModelUnavailableError(
      `${model.identity.name} cannot be held to a text or to choices. Use --method paper.`,
    );
  }
  const promptHash = hashJson({ prompts, answers: FIXED_ANSWERS });
  const notes = folder.notes();
  if (options.prompts !== undefined && existsSync(join(options.prompts, "guided", "code.txt"))) {
    notes.push(`guided/code.txt in ${options.prompts} is not used: guided/site.txt asks where a tumor arose instead.`);
  }
  return { model, prompts, coding, reflection, promptHash, eventPrompts, notes };
}

export function guidedMethod(readers: GuidedReaders, calibration: Calibration): Method {
  const { model, prompts, reflection, promptHash, eventPrompts, notes } = readers;
  const isCalibrated = calibration.some((tally) => !isOfEvents(tally));
  const checkEvents: EventCheck = async (letter, findings, proposals, ask) => {
    const opinions = await askAboutEvents({ letter, ...findings, proposals }, eventPrompts, calibration, ask);
    return settleEvents(letter.reading, findings, opinions, calibration);
  };
  const read = pipeline(
    [rulesExtractor, modelExtractor(readers, calibration)],
    readers.coding,
    calibration,
    checkEvents,
  );
  const advice =
    `${model.identity.name} is not calibrated for these prompts, so each of its dissents is flagged. ` +
    "`tumordoku model calibrate` measures how far it can be trusted.";
  return {
    name: "guided",
    model,
    promptHash,
    settings: {
      datePrompt: prompts.datePrompt,
      eventPrompts: eventPrompts.hash,
      calibration: calibration.length > 0 ? hashJson(calibration) : null,
      ...(prompts.reason && { reason: Object.keys(prompts.reason) }),
      ...(reflection && { reflect: Object.keys(reflection), reflectPrompts: hashJson(reflection) }),
    },
    notes: isCalibrated ? notes : [...notes, advice],
    read,
  };
}
