import type { Findings } from "../fields/result.js";
import type { Answer, LanguageModel, Question } from "../model/language-model.js";
import type { Reading } from "../text/reading.js";
import type { LearntMention } from "./rules/learnt.js";

export const METHODS = ["guided", "rules", "paper"] as const;
export type MethodName = (typeof METHODS)[number];

/** Puts a question to the method's model, unless its answer is already stored. */
export type Ask = (question: Question) => Promise<Answer>;

/** One way of answering the three questions. */
export interface Method {
  name: MethodName;
  model: LanguageModel | null;
  promptHash: string | null;
  /** All else that decides its results. They are stored under it. */
  settings: Record<string, unknown>;
  /** What the user should know about this run. */
  notes: string[];
  /** `learnt` are the wordings in it that people have coded. */
  read(reading: Reading, ask: Ask, learnt?: LearntMention[]): Promise<Findings>;
}
