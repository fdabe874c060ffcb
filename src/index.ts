export { backUp } from "./batch/backup.js";
export { type CalibrateOptions, type CalibrationReport, calibrate } from "./batch/calibrate.js";
export { type CompareOptions, compareRuns } from "./batch/compare.js";
export { type Evaluation, evaluate } from "./batch/evaluate.js";
export { type ExportOptions, type ExportOutcome, exportResults } from "./batch/export.js";
export { extract } from "./batch/extract.js";
export { type ForgetOptions, type Forgotten, forget } from "./batch/forget.js";
export { type CatalogImport, importCatalog } from "./batch/import-catalog.js";
export { importKnownTumors, type KnownImport } from "./batch/import-known.js";
export { importMemory, type MemoryImport, type MemoryImportOptions } from "./batch/import-memory.js";
export { type Optimization, type OptimizeOptions, optimizePrompts } from "./batch/optimize.js";
export type { BatchOptions, EvaluateOptions, ExtractOptions, Progress, StoreOptions } from "./batch/options.js";
export { runStudy, type StudyOptions } from "./batch/run-study.js";
export { measureSensitivity, type SensitivityOptions } from "./batch/sensitivity.js";
export { listRuns, readResults } from "./batch/stored-runs.js";
export { exportStudy, importStudy, reportStudy } from "./batch/stored-studies.js";
export type { Limits } from "./documents/limits.js";
export { TumordokuError, UsageError } from "./errors.js";
export type { Comparison } from "./evaluation/comparison.js";
export type { LearningCurve } from "./evaluation/learning-curve.js";
export type { Scores } from "./evaluation/scores.js";
export type { Share } from "./evaluation/statistics.js";
export type { ExportFormat, Notice } from "./export/request.js";
export { writeCurve } from "./export/write-curve.js";
export { writeResults } from "./export/write-results.js";
export type {
  DocumentResult,
  Evidence,
  MemorySource,
  Reason,
  SetAside,
  Thought,
  Tumor,
  Warning,
} from "./extraction/result.js";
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
export type { ServerOptions } from "./model/server/options.js";
export { type ReviewServer, startReview } from "./review/server.js";
export type { ReviewOptions } from "./review/workplace.js";
export type { RunSummary } from "./store/runs.js";
export type { StudyReport } from "./study/report/summary.js";
export type { Sensitivity } from "./tuning/spread.js";
