import { basename } from "node:path";
import { snippetDocument } from "../documents/snippets.js";
import { loadFields } from "../extraction/own/definitions.js";
import type { DocumentResult } from "../fields/result.js";
import { hashJson } from "../files/hash.js";
import type { EvaluateOptions, Progress } from "../run/options.js";
import { runBatch } from "../run/run-batch.js";
import { withStore } from "../store/open.js";
import { summariseRun } from "../store/runs.js";
import { type AnnotatedDocument, readAnnotations } from "./annotations.js";
import { type ComorbidityScores, scoreComorbidities } from "./comorbidity-scores.js";
import { type EventScores, scoreEvents } from "./event-scores.js";
import type { Judged } from "./judgement.js";
import { type LearningCurve, learningCurve } from "./learning-curve.js";
import { findMistaken, type WrongDocument } from "./mistakes/mistakes.js";
import { checkErrorReport, writeErrorReport } from "./mistakes/report-file.js";
import { checkFieldLabels, type FieldScores, scoreFields } from "./own-fields.js";
import { type PathScores, scorePaths } from "./path-scores.js";
import { nameRun } from "./run-names.js";
import { type Scores, score } from "./scores.js";

export interface Evaluation {
  run: number;
  scores: Scores;
  /** Where the annotations have `events` or `registry`. */
  events?: EventScores;
  /** Where the annotations have `steps`. */
  paths?: PathScores;
  /** With the option `comorbidities`, where the annotations have them. */
  comorbidities?: ComorbidityScores;
  /** With `fields`, by key. */
  fields?: Record<string, FieldScores>;
  results: DocumentResult[];
  /** The gravest first. */
  wrongDocuments: WrongDocument[];
  /** With `stream`. */
  curve?: LearningCurve;
}

/** Runs a method over annotated documents and scores it. The run is stored like any other. */
export async function evaluate(file: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  const rows = (await readAnnotations(file)).slice(0, options.limit);
  return evaluateRows(file, rows, options);
}

/** The same, for documents of `file` that have been read already. */
export async function evaluateRows(
  file: string,
  rows: AnnotatedDocument[],
  options: EvaluateOptions,
): Promise<Evaluation> {
  if (options.errors !== undefined) await checkErrorReport(options.errors);
  const fields = await loadFields(options);
  for (const { key } of checkFieldLabels(fields, rows))
    options.onNote?.(
      `No document has a label for ${key}. Give it as "fields": {"${key}": …}, with null for "not said".`,
    );
  const documents = rows.map(({ source, text, annotation }) => ({ ...snippetDocument(source, text), annotation }));
  const inputHash = hashJson(rows.map(({ source, ...row }) => [source.id, source.patient, row]));
  let run = 0;
  const onProgress = (progress: Progress): void => {
    run = progress.run;
    options.onProgress?.(progress);
  };
  const texts = new Map(rows.map(({ annotation, text }) => [annotation, text]));
  const judged: (Judged & { text: string })[] = [];
  const batch = { command: "evaluate", inputs: [file], inputHash, documents };
  for await (const { result, annotation } of runBatch(batch, { ...options, onProgress })) {
    if (annotation) judged.push({ result, annotation, text: texts.get(annotation) ?? "" });
  }
  const results = judged.map(({ result }) => result);
  const events = scoreEvents(judged);
  const paths = scorePaths(judged);
  const comorbidities = scoreComorbidities(judged);
  if (rows.some(({ annotation }) => annotation.comorbidities) !== Boolean(options.comorbidities)) {
    options.onNote?.('Comorbidities are scored only with both --comorbidities and labels under "comorbidities".');
  }
  const mistaken = findMistaken(judged);
  if (options.errors !== undefined) {
    const name = withStore(options, (store) => nameRun(summariseRun(store, run)));
    await writeErrorReport(options.errors, { run: name, file: basename(file), documents: judged.length, mistaken });
  }
  return {
    run,
    scores: score(judged),
    ...(events && { events }),
    ...(paths && { paths }),
    ...(comorbidities && { comorbidities }),
    ...(fields.length > 0 && { fields: scoreFields(fields, judged) }),
    results,
    wrongDocuments: mistaken.map(({ wrong }) => wrong),
    ...(options.stream && { curve: learningCurve(judged) }),
  };
}
