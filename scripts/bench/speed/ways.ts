import type { MethodName } from "../../../dist/extraction/method.js";

export interface Way {
  /** Its letter in `--only` and in the table. */
  name: string;
  title: string;
  method: MethodName | "study";
  /** No prompt reuses the start of an earlier one. */
  whole?: true;
  onServer?: true;
  calibrated?: true;
}

export const WAYS: Way[] = [
  { name: "a", title: "paper, every prompt whole", method: "paper", whole: true },
  { name: "b", title: "paper on llama-server", method: "paper", onServer: true },
  { name: "c", title: "paper", method: "paper" },
  { name: "s", title: "study run, the same prompts", method: "study" },
  { name: "d", title: "guided", method: "guided" },
  { name: "k", title: "guided, calibrated", method: "guided", calibrated: true },
  { name: "e", title: "rules", method: "rules" },
];

/** What main.ts passes to the process of one-way.ts. */
export interface Task extends Way {
  /** The annotated blocks. */
  file: string;
  db: string;
  model: string | undefined;
  server: string | undefined;
  threads: number;
  /** A database that holds the model's calibration. */
  calibration: string | undefined;
  rightAnswers: boolean;
}

/** What that process answers. Tokens are counted per letter. */
export interface Figures {
  lettersAnHour: number;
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
