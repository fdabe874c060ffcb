import { UsageError } from "../../errors.js";
import type { Thought } from "../../fields/tumor.js";
import type { Constraint } from "../../model/language-model.js";
import { aboutText, fillPart, type PromptTemplate, type PromptValues } from "../../model/prompt-template.js";
import type { Interview } from "../guided/questions.js";
import type { Ask } from "../method.js";
import { loadPart, type PromptFolder } from "../prompt-folder.js";
import { type ReasoningOptions, STAGES, type Stage, type Technique } from "./stages.js";

/** The prompts of the stages that are switched on. */
export type StagePrompts = Partial<Record<Stage, PromptTemplate>>;

/** A stage's question with the model's answer, which its later questions show it again. */
export interface Note extends Thought {
  question: string;
}

export const STAGE_TOKENS: Record<Stage, number> = {
  findings: 150,
  ranking: 60,
  expectation: 80,
  check: 80,
  verdict: 24,
};

/** Undefined where the technique is off, or all of its stages are. */
export async function loadStages(
  folder: PromptFolder,
  technique: Technique,
  options: ReasoningOptions,
): Promise<StagePrompts | undefined> {
  const known: string[] = [...(options.reason ? STAGES.reason : []), ...(options.reflect ? STAGES.reflect : [])];
  const unknown = options.without?.find((stage) => !known.includes(stage));
  if (unknown !== undefined) {
    throw new UsageError(
      `--without names "${unknown}", which is no stage of this run. ` +
        `--reason has ${STAGES.reason.join(" and ")}; --reflect has ${STAGES.reflect.join(", ")}.`,
    );
  }
  if (!options[technique]) return undefined;
  const prompts: StagePrompts = {};
  for (const stage of STAGES[technique].filter((name) => !options.without?.includes(name))) {
    prompts[stage] = await loadPart(
      folder,
      `${technique}/${stage}.txt`,
      technique === "reason" ? { required: [] } : { required: ["DIAGNOSIS-LABEL"], optional: ["CANDIDATES"] },
    );
  }
  return Object.keys(prompts).length > 0 ? prompts : undefined;
}

/** The most that the notes of these stages add to a prompt. No token is shorter than a character. */
export function roomForNotes(prompts: StagePrompts | undefined): number {
  const stages = Object.entries(prompts ?? {}) as [Stage, PromptTemplate][];
  return stages.reduce((sum, [stage, { turns }]) => sum + STAGE_TOKENS[stage] + (turns[0]?.content.length ?? 0), 0);
}

/** Shows the notes between the letter and each question, where they too are evaluated only once. */
export function withNotes(ask: Ask, notes: Note[]): Ask {
  if (notes.length === 0) return ask;
  return (question) => {
    const [content, shared] = [question.messages.at(-1)?.content ?? "", [...(question.sharedUpTo ?? [])]];
    const letterEnd = shared.at(-1) ?? 0;
    let before = content.slice(0, letterEnd);
    for (const note of notes) {
      before += `${note.question}\n${note.text}\n\n`;
      shared.push(before.length);
    }
    const messages = question.messages.with(-1, { role: "user", content: before + content.slice(letterEnd) });
    return ask({ ...question, messages, sharedUpTo: shared });
  };
}

export interface StageQuestion {
  step: Stage;
  template: PromptTemplate;
  values?: PromptValues;
  constraint?: Constraint;
}

/** Asks about the letter, with the notes so far. An answer that was cut off is still a note. */
export async function takeNote(
  { ask, prompts, excerpt }: Interview,
  notes: Note[],
  stage: StageQuestion,
): Promise<Note> {
  const { step, template, values = {}, constraint = { kind: "free" } } = stage;
  const question = fillPart(template, values);
  const asked = { ...aboutText(prompts.letter, excerpt.text, question), constraint, maxTokens: STAGE_TOKENS[step] };
  return { step, question, text: (await withNotes(ask, notes)(asked)).text.trim() };
}

export function toThoughts(notes: Note[]): Thought[] {
  return notes.map(({ step, text }) => ({ step, text }));
}
