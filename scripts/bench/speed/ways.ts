import type { MethodName } from "../../../dist/extraction/method.js";
import type { ModelOptions } from "../../../dist/model/open-model.js";

export interface Way {
  /** Its letter in `--only` and in the table. */
  name: string;
  title: string;
  method: MethodName | "study";
  /** No prompt reuses the start of an earlier one. */
  whole?: true;
  onServer?: true;
  calibrated?: true;
  /** The model is asked about events too. The other ways all do the same job: tumors, codes and dates. */
  withEvents?: true;
}

export const WAYS: Way[] = [
  { name: "a", title: "paper, every prompt whole", method: "paper", whole: true },
  { name: "b", title: "paper on the server", method: "paper", onServer: true },
  { name: "c", title: "paper", method: "paper" },
  { name: "s", title: "study run, the same prompts", method: "study" },
  { name: "d", title: "guided", method: "guided" },
  { name: "w", title: "guided, the whole record", method: "guided", withEvents: true },
  { name: "g", title: "guided on the server", method: "guided", onServer: true },
  { name: "k", title: "guided, with your calibration", method: "guided", calibrated: true },
  { name: "e", title: "rules", method: "rules" },
];

/** What main.ts passes to the process of one-way.ts. */
export interface Task extends Way {
  /** The annotated blocks. */
  file: string;
  db: string;
  /** A GGUF file, or a model of the server in `options`. */
  model: string | undefined;
  options: ModelOptions;
  /** A database that holds the model's calibration. */
  calibration: string | undefined;
  rightAnswers: boolean;
}

/** What that process answers. Tokens are counted per letter. */
export interface Figures {
  backend: string | null;
  lettersAnHour: number;
  /** Loading the model and evaluating the instructions, which a run does once. */
  startSeconds: number;
  promptTokens: number;
  evaluatedTokens: number;
  generatedTokens: number;
  peakMb: number;
  fullyRight: number | null;
  /** The share of the time that is spent outside llama.cpp. */
  outside: number | null;
  /** By the hash of the prompt. */
  answers: Record<string, string>;
}
