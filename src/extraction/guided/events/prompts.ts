import type { EventKind } from "../../../fields/events/event.js";
import { hashJson } from "../../../files/hash.js";
import type { PromptTemplate } from "../../../model/prompt-template.js";
import type { PromptFolder } from "../../prompt-folder.js";
import { loadQuestion } from "../prompts.js";
import { FIXED_ANSWERS } from "../questions.js";

/** How a question names each kind, and how the model answers with one. */
export const KIND_NAMES: Record<EventKind, string> = {
  histology: "Histologie",
  stage: "Tumorstadium",
  metastasis: "Fernmetastase",
  operation: "Operation",
  radiotherapy: "Bestrahlung",
  "systemic-therapy": "Medikamentöse Tumortherapie",
  course: "Verlaufsbefund",
  board: "Tumorkonferenz",
  death: "Tod",
};
export const NO_EVENT = "Nichts davon";

const OF_TREATMENT = ["Durchgeführt", "Nur geplant", "Abgelehnt", "Betrifft Angehörige", "Ohne Tumorbezug"];
const OF_FINDING = ["Festgestellt", "Nur vermutet", "Verneint", "Betrifft Angehörige"];
/**
 * What a passage can say of each kind. The first says that it has happened. Asked for `Ja` or `Nein` after an
 * instruction about tumors, a model tends to deny whatever is no tumor.
 */
export const STATUSES: Record<EventKind, string[]> = {
  histology: ["Tumor nachgewiesen", "Kein Tumor nachgewiesen", "Nur geplant"],
  stage: OF_FINDING,
  metastasis: OF_FINDING,
  operation: OF_TREATMENT,
  radiotherapy: OF_TREATMENT,
  "systemic-therapy": OF_TREATMENT,
  course: OF_FINDING,
  board: ["Durchgeführt", "Nur geplant"],
  death: ["Eingetreten", "Nur erwartet", "Betrifft Angehörige"],
};

export type EventQuestionName = "status" | "date" | "kind";

export interface EventPrompts extends Record<EventQuestionName | "letter", PromptTemplate> {
  /** Apart from that of the tumors' prompts, so that rewording these leaves the tumors' calibration valid. */
  hash: string;
}

/**
 * The questions are appended to `letter`, as the tumors' are. A model keeps one beginning in memory, so with an
 * instruction of their own it would read both instructions anew for each document.
 */
export async function loadEventPrompts(folder: PromptFolder, letter: PromptTemplate): Promise<EventPrompts> {
  const templates = {
    letter,
    status: await loadQuestion(folder, "event-status", "EVENT-LABEL", "EVENT-KIND", "CANDIDATES"),
    date: await loadQuestion(folder, "event-date", "EVENT-LABEL", "EVENT-KIND", "DATES"),
    kind: await loadQuestion(folder, "event-kind", "EVENT-LABEL", "CANDIDATES"),
  };
  return { ...templates, hash: hashJson({ templates, answers: [FIXED_ANSWERS, KIND_NAMES, NO_EVENT, STATUSES] }) };
}
