import { TumordokuError } from "../errors.js";
import { DocumentError } from "../files/document-error.js";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

export type Constraint =
  | { kind: "free" }
  | { kind: "choice"; choices: string[] }
  /** Up to `most` runs of whole words from single lines of `text`, one a line, or else the word `none`. */
  | { kind: "span"; text: string; most: number; none: string };

export interface Question {
  messages: Message[];
  constraint: Constraint;
  maxTokens: number;
  /** Offsets into the last message up to which other questions begin the same way. A hint for speed. */
  sharedUpTo?: number[];
  /** What precedes the first of those offsets holds no patient text, so it may be kept on disk. A hint for speed. */
  keepInstructions?: true;
  /** The confirmed cases of the memory, which are about tumors, are not shown with it. */
  withoutExamples?: true;
}

export interface Answer {
  text: string;
  finish: "complete" | "cut-off";
  /** For a choice, each choice's probability, summing to 1; null otherwise or where the model cannot tell. */
  probabilities: Record<string, number> | null;
  /** `evaluated` counts the prompt's tokens that could not be reused. */
  tokens: { prompt: number; evaluated: number; generated: number };
}

/** All that decides a model's answer, apart from the question and the name. */
export interface ModelIdentity {
  name: string;
  hash: string;
  backend: string;
  engine: string;
  settings: Record<string, string | number | boolean>;
}

export interface Capabilities {
  constraints: Constraint["kind"][];
  probabilities: boolean;
  /** How many questions it works on at once. */
  concurrency: number;
  /** The tokens that a prompt and its answer may have together. */
  contextSize: number;
  /** Whether a question always gets the same answer, whatever was asked before. */
  repeatable: boolean;
  /** What it cannot always tell: probabilities may then be null, and the counts are estimates. */
  inexact?: { probabilities?: boolean; promptTokens?: boolean; evaluatedTokens?: boolean };
}

/** Remembers what identifies weights: a large file takes a minute to hash, and a server's samples are never quite equal. */
export interface HashCache {
  get(stamp: string): string | undefined;
  set(stamp: string, hash: string): void;
}

/** Decoding is always greedy. The text of a message is only ever text, never a control token. */
export interface LanguageModel {
  readonly identity: ModelIdentity;
  readonly capabilities: Capabilities;
  /** The same for every conversion and quantisation of one model. A shipped calibration is found by it. */
  readonly fingerprint?: string | undefined;
  /** Its hash in a database that knows these weights, where they can only be recognised by likeness. */
  hashAmong?(known: HashCache): string;
  /** What a run should record about it. */
  readonly notes?: string[];
  /** The prompt exactly as the model, or its server, would get it. */
  render(messages: Message[]): string;
  countTokens(messages: Message[]): Promise<number>;
  /** Rejects with a `PromptTooLongError` rather than answer a part of the prompt. */
  answer(question: Question, signal?: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

export class PromptTooLongError extends DocumentError {
  override name = "PromptTooLongError";

  constructor(needed: number, contextSize: number) {
    super(
      `A prompt and its answer need ${needed} tokens, but the model's context holds ${contextSize}. Raise --context-size, or use a shorter prompt.`,
    );
  }
}

/** No document can be read with this model, so a batch ends instead of failing each one. */
export class ModelUnavailableError extends TumordokuError {
  override name = "ModelUnavailableError";
}
