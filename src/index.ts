export { type AskOptions, askRecord, takeHistories } from "./ask/ask.js";
export type { Anamnesis, PatientAnamnesis, Quote, Reply } from "./ask/reply.js";
export { TumordokuError, UsageError } from "./errors.js";
export { type HistoryScores, scoreHistory } from "./evaluation/ask/score-history.js";
export { type QuestionScores, scoreQuestions } from "./evaluation/ask/score-questions.js";
export { type CalibrateOptions, type CalibrationReport, calibrate } from "./evaluation/calibration/calibrate.js";
export { calibrateFields, type FieldCalibration } from "./evaluation/calibration/own-fields.js";
export type { ComorbidityScores } from "./evaluation/comorbidity-scores.js";
export type { Comparison } from "./evaluation/comparison.js";
export { type Evaluation, evaluate } from "./evaluation/evaluate.js";
export type { LearningCurve } from "./evaluation/learning-curve.js";
export { writeCurve } from "./evaluation/learning-curve.js";
export type { WrongDocument } from "./evaluation/mistakes/mistakes.js";
export type { FieldScores } from "./evaluation/own-fields.js";
export type { Ranking } from "./evaluation/ranking.js";
export type { Scores } from "./evaluation/scores.js";
export type { Share } from "./evaluation/statistics.js";
export { fetchDelivery, listDeliveries, markWithdrawalsTold } from "./export/deliveries.js";
export { type DueOptions, type DueReport, listDue } from "./export/due.js";
export { type ExportOptions, type ExportOutcome, exportResults } from "./export/export.js";
export type { ExportFormat, Notice } from "./export/request.js";
export { writeResults } from "./export/write-results.js";
export type { Comorbidity, ComorbidityReason } from "./fields/comorbidity.js";
export type { DocumentEvent, EventKind } from "./fields/events/event.js";
export type { FieldDefinition } from "./fields/own/definition.js";
export type { FieldReason, OwnReading } from "./fields/own/reading.js";
export type { EventReason, Reason, Warning } from "./fields/reasons.js";
export type { DocumentResult, SetAside } from "./fields/result.js";
export type { MemorySource, Thought, Tumor } from "./fields/tumor.js";
export type { Evidence } from "./fields/values.js";
export type { Limits } from "./files/limits.js";
export { type CatalogImport, importCatalog } from "./imports/catalog/import-catalog.js";
export { importMemory, type MemoryImport, type MemoryImportOptions } from "./imports/import-memory.js";
export { importMasterData, importSender } from "./imports/import-statements.js";
export { importKnownTumors, type KnownImport } from "./imports/known-tumors/import-known.js";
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
export { type CompareOptions, compareRuns, rankRuns } from "./research/compare.js";
export { listStudies, listStudyRuns } from "./research/study/list.js";
export type { StudyReport } from "./research/study/report/summary.js";
export { exportStudy, importStudy, reportStudy } from "./research/study/report-and-exchange.js";
export { runStudy, type StudyOptions } from "./research/study/run-study.js";
export { type Optimization, type OptimizeOptions, optimizePrompts } from "./research/tuning/optimize.js";
export { measureSensitivity, type SensitivityOptions } from "./research/tuning/sensitivity.js";
export type { Sensitivity } from "./research/tuning/spread.js";
export { type ReviewServer, startReview } from "./review/server.js";
export type { ReviewOptions } from "./review/workplace.js";
export type { BatchOptions, EvaluateOptions, ExtractOptions, Progress } from "./run/options.js";
export { extract } from "./run/run-batch.js";
export { type Backup, listBackups } from "./store/backup-folder.js";
export { type ForgetOptions, type Forgotten, forget } from "./store/forget.js";
export type { StoreOptions } from "./store/open.js";
export { backUp } from "./store/open.js";
export { type Restored, restore } from "./store/restore.js";
export type { RunSummary } from "./store/runs.js";
export { listRuns, readResults } from "./store/stored-runs.js";
