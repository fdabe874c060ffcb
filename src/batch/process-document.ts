import type { Document } from "../documents/document.js";
import type { DocumentReader } from "../documents/reader.js";
import { describeDefect, TumordokuError } from "../errors.js";
import type { Annotation } from "../evaluation/annotations.js";
import type { Ask, Method } from "../extraction/method.js";
import { withReadingDoubts } from "../extraction/reading-doubts.js";
import { failure, type Outcome, toOutcome } from "../extraction/result.js";
import { ModelUnavailableError } from "../model/language-model.js";
import { askThroughStore } from "../store/answers.js";
import { type Admitted, admitDocument, findReading, isForgotten, type Place, saveReading } from "../store/documents.js";
import { findOutcome, saveResult } from "../store/results.js";
import type { Run } from "../store/runs.js";
import { type Store, StoreError } from "../store/store.js";
import type { ExtractOptions } from "./options.js";

export type BatchDocument = Document & { annotation?: Annotation };

export interface Work {
  store: Store;
  run: Run;
  method: Method;
  reader: DocumentReader;
  version: string;
  options: Pick<ExtractOptions, "signal" | "readmit">;
}

export interface Saved {
  documentId: number;
  outcome: Outcome;
  reused: boolean;
}

/** Reads one document and commits its result, which may be a failure. Null for a forgotten document. */
export async function processDocument(
  { store, run, method, reader, version, options: { signal, readmit } }: Work,
  { load, annotation }: BatchDocument,
  place: Place,
): Promise<Saved | null> {
  const started = performance.now();
  const name = place.row === null ? place.path : `${place.path}, row ${place.row},`;
  let admitted: Admitted | null = null;
  let readingId: number | null = null;
  let stored: Outcome | undefined;
  let outcome: Outcome;
  try {
    const content = await load();
    const document = admitDocument(store, place, content, readmit);
    if (!document) return null;
    admitted = document;
    const { contentId } = document;
    const { id, reading } =
      findReading(store, contentId, version) ??
      saveReading(store, contentId, version, await reader.read(content, name));
    readingId = id;
    stored = findOutcome(store, run, id);
    const ask: Ask = method.model ? askThroughStore(store, run, contentId, method.model, signal) : askNobody;
    outcome = stored ?? toOutcome(withReadingDoubts(await method.read(reading, ask), reading));
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ModelUnavailableError || error instanceof StoreError) throw error;
    outcome = failure(error instanceof TumordokuError ? error.message : `${name} failed. ${describeDefect(error)}`);
  }
  return store.transaction(() => {
    const document = admitted ?? admitDocument(store, place, null, readmit);
    // Another process may have forgotten it in the meantime.
    if (!document || isForgotten(store, document.fingerprint)) return null;
    const { documentId } = document;
    saveResult(store, run, {
      documentId,
      readingId,
      source: place.path,
      outcome,
      annotation: annotation ?? null,
      seconds: (performance.now() - started) / 1000,
    });
    return { documentId, outcome, reused: stored !== undefined };
  });
}

function askNobody(): never {
  throw new Error("A method without a model asked a question.");
}
