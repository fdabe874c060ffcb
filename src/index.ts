export { type Evaluation, evaluate } from "./batch/evaluate.js";
export { extract } from "./batch/extract.js";
export type { ExtractOptions, Progress, StoreOptions } from "./batch/options.js";
export { listRuns, readResults } from "./batch/stored-runs.js";
export { TumordokuError, UsageError } from "./errors.js";
export type { Scores, Share } from "./evaluation/scores.js";
export { writeResults } from "./export/write-results.js";
export type { DocumentResult, Evidence, Reason, SetAside, Tumor, Warning } from "./extraction/result.js";
export type { GgufOptions } from "./model/gguf/options.js";
export {
  type Answer,
  type Constraint,
  type LanguageModel,
  type Message,
  ModelUnavailableError,
  PromptTooLongError,
  type Question,
} from "./model/language-model.js";
export { openModel } from "./model/open-model.js";
export { pullModel } from "./model/pull.js";
export type { RunSummary } from "./store/runs.js";
