import type { FindOptions } from "../documents/find.js";
import type { PatientPatterns } from "../documents/patient-pattern.js";
import type { MethodName } from "../extraction/method.js";
import type { FieldOptions } from "../extraction/own/definitions.js";
import type { PaperOptions } from "../extraction/paper/paper-method.js";
import type { ReasoningOptions } from "../extraction/reasoning/stages.js";
import type { MemoryOptions } from "../memory/options.js";
import type { LanguageModel } from "../model/language-model.js";
import type { ModelOptions } from "../model/open-model.js";
import type { StoreOptions } from "../store/open.js";

export interface Progress {
  run: number;
  done: number;
  total: number;
  /** How many of those done came from the store, and so took no time. */
  reused: number;
}

export interface Observers {
  /** Stops the work. What has finished stays saved, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Something that the user should know, in English and without patient text. */
  onNote?(note: string): void;
}

export interface ExtractOptions
  extends StoreOptions,
    Observers,
    FindOptions,
    PatientPatterns,
    ReasoningOptions,
    ModelOptions,
    MemoryOptions,
    FieldOptions,
    PaperOptions {
  method?: MethodName;
  /**
   * A GGUF file, the name of a pulled model, or a model of your own, which stays open. Default: the default model.
   * With `server`, the name of one of its models. Default: its only one.
   */
  model?: string | LanguageModel;
  /** False uses no calibration, shipped or stored, so that the model is asked everything. */
  calibration?: boolean;
  /** Also read the other diagnoses. It needs an imported catalogue with all chapters. */
  comorbidities?: boolean;
  /** Use no stored answer or result. */
  fresh?: boolean;
  /** Read documents again that `forget` has barred. */
  readmit?: boolean;
}

export interface BatchOptions extends Omit<ExtractOptions, "model"> {
  /** Several take turns over the batch. */
  model?: ExtractOptions["model"] | (string | LanguageModel)[];
  /** How many documents each reads in a turn. Default: its whole share. */
  blockSize?: number;
}

export interface EvaluateOptions extends BatchOptions {
  /** Learn from each document's annotation after answering it, for the length of the run. */
  stream?: boolean;
  /** Only the first so many documents. */
  limit?: number;
  /** An HTML file to write, with the wrong documents and their text. */
  errors?: string;
}

export const SETTLE_SECONDS = 5;

export interface WatchOptions {
  /** How long a file must stay unchanged before it is read. Default: `SETTLE_SECONDS`. */
  settleSeconds?: number;
}
