import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Document } from "../documents/document.js";
import { DocumentReader } from "../documents/reader.js";
import { describeDefect, TumordokuError } from "../errors.js";
import type { Annotation } from "../evaluation/annotations.js";
import type { Ask, Method } from "../extraction/method.js";
import { withReadingDoubts } from "../extraction/reading-doubts.js";
import { type DocumentResult, failure, type Outcome, toOutcome } from "../extraction/result.js";
import { ModelUnavailableError } from "../model/language-model.js";
import { askThroughStore } from "../store/answers.js";
import { findReading, saveContent, saveDocument, saveReading } from "../store/documents.js";
import { findOutcome, saveResult } from "../store/results.js";
import { beginRun, finishRun, type Run, type RunRequest } from "../store/runs.js";
import { type Store, StoreError } from "../store/store.js";
import { chooseMethod } from "./choose-method.js";
import type { ExtractOptions } from "./options.js";
import { provenanceOf, readerVersion } from "./provenance.js";
import { Session } from "./session.js";

export type BatchDocument = Document & { annotation?: Annotation };

export type Batch = Pick<RunRequest, "command" | "inputs" | "inputHash"> & { documents: BatchDocument[] };

interface Work {
  store: Store;
  run: Run;
  method: Method;
  reader: DocumentReader;
  version: string;
  signal: AbortSignal | undefined;
}

/** Takes the documents through a method, in order. Each result is committed before it is yielded. */
export async function* runBatch(
  { documents, ...batch }: Batch,
  options: ExtractOptions,
): AsyncGenerator<DocumentResult> {
  const session = new Session(options);
  const reader = new DocumentReader(options);
  try {
    const { store } = session;
    const method = await chooseMethod(session, options);
    const provenance = provenanceOf(method);
    const inputs = batch.inputs.map((path) => resolve(path));
    const run = beginRun(store, { ...batch, inputs, provenance, fresh: options.fresh ?? false });
    const using = method.model ? ` with ${method.model.identity.name} on ${method.model.identity.backend}` : "";
    for (const note of [`Run ${run.id}: ${method.name}${using}.`, ...method.notes]) options.onNote?.(note);

    const work = { store, run, method, reader, version: readerVersion(), signal: options.signal };
    const progress = { run: run.id, done: 0, total: documents.length, reused: 0 };
    const occurrences = new Map<string, number>();
    options.onProgress?.({ ...progress });
    for (const document of documents) {
      // Without a model nothing else waits, and a Ctrl-C would not be noticed.
      await setImmediate();
      options.signal?.throwIfAborted();
      const { id, path, patient, row } = document.source;
      const occurrence = occurrences.get(`${path}\0${id}`) ?? 0;
      if (row !== null) occurrences.set(`${path}\0${id}`, occurrence + 1);
      const { outcome, reused } = await processDocument(work, document, occurrence);
      progress.done++;
      if (reused) progress.reused++;
      if (progress.done === progress.total) finishRun(store, run);
      options.onProgress?.({ ...progress });
      yield { id, source: path, patient, ...outcome };
    }
  } finally {
    reader.close();
    await session.close();
  }
}

async function processDocument(
  { store, run, method, reader, version, signal }: Work,
  { source, load, annotation }: BatchDocument,
  occurrence: number,
): Promise<{ outcome: Outcome; reused: boolean }> {
  const started = performance.now();
  const name = source.row === null ? source.path : `${source.path}, row ${source.row},`;
  let documentId: number | undefined;
  let readingId: number | null = null;
  let stored: Outcome | undefined;
  let outcome: Outcome;
  try {
    const content = await load();
    const contentId = store.transaction(() => {
      const id = saveContent(store, content);
      documentId = saveDocument(store, source, occurrence, id);
      return id;
    });
    const { id, reading } =
      findReading(store, contentId, version) ??
      saveReading(store, contentId, version, await reader.read(content, name));
    readingId = id;
    stored = findOutcome(store, run, id);
    if (stored) outcome = stored;
    else {
      const ask: Ask = method.model ? askThroughStore(store, run, contentId, method.model, signal) : askNobody;
      outcome = toOutcome(withReadingDoubts(await method.read(reading, ask), reading));
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ModelUnavailableError || error instanceof StoreError) throw error;
    outcome = failure(error instanceof TumordokuError ? error.message : `${name} failed. ${describeDefect(error)}`);
  }
  saveResult(store, run, {
    documentId: documentId ?? saveDocument(store, source, occurrence, null),
    readingId,
    source: source.path,
    outcome,
    annotation: annotation ?? null,
    seconds: (performance.now() - started) / 1000,
  });
  return { outcome, reused: stored !== undefined };
}

function askNobody(): never {
  throw new Error("A method without a model asked a question.");
}
