import type { Interview } from "../guided/questions.js";
import { type Note, takeNote } from "./notes.js";
import { STAGES } from "./stages.js";

/** Findings for and against, then a ranking, as in Wu 2024. Once for a letter, and for all three steps. */
export async function reasonAbout(interview: Interview): Promise<Note[]> {
  const notes: Note[] = [];
  for (const step of STAGES.reason) {
    const template = interview.prompts.reason?.[step];
    if (template) notes.push(await takeNote(interview, notes, { step, template }));
  }
  return notes;
}
