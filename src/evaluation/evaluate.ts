import { snippetDocument } from "../documents/snippets.js";
import type { DocumentResult } from "../fields/result.js";
import { hashJson } from "../files/hash.js";
import type { EvaluateOptions, Progress } from "../run/options.js";
import { runBatch } from "../run/run-batch.js";
import { readAnnotations } from "./annotations.js";
import { type EventScores, scoreEvents } from "./event-scores.js";
import type { Judged } from "./judgement.js";
import { type LearningCurve, learningCurve } from "./learning-curve.js";
import { type Scores, score } from "./scores.js";

export interface Evaluation {
  run: number;
  scores: Scores;
  /** Where the annotations have `events` or `registry`. */
  events?: EventScores;
  results: DocumentResult[];
  /** With `stream`. */
  curve?: LearningCurve;
}

/** Runs a method over annotated documents and scores it. The run is stored like any other. */
export async function evaluate(file: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  const rows = (await readAnnotations(file)).slice(0, options.limit);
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
  return {
    run,
    scores: score(judged),
    ...(events && { events }),
    results,
    ...(options.stream && { curve: learningCurve(judged) }),
  };
}
