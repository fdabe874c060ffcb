import type { Content, Document } from "../documents/document.js";
import type { PatientFinder } from "../documents/patient-pattern.js";
import type { DocumentReader } from "../documents/reader.js";
import { describeDefect, TumordokuError } from "../errors.js";
import type { Annotation } from "../evaluation/annotations.js";
import type { Ask, Method } from "../extraction/method.js";
import { withReadingDoubts } from "../extraction/reading-doubts.js";
import { failure, type Outcome, toOutcome } from "../extraction/result.js";
import { ModelUnavailableError } from "../model/language-model.js";
import { askThroughStore } from "../store/answers.js";
import {
  type Admitted,
  admitDocument,
  findAdmitted,
  findReading,
  type Place,
  type StoredReading,
  saveFoundPatient,
  saveReading,
  storedPath,
} from "../store/documents.js";
import { findOutcome, saveResult } from "../store/results.js";
import type { Run } from "../store/runs.js";
import { type Store, StoreError } from "../store/store.js";
import type { ExtractOptions } from "./options.js";

export interface BatchDocument extends Document {
  annotation?: Annotation;
  /** The number of a document that is in the store already. */
  storedAs?: number;
}

export interface Work {
  store: Store;
  run: Run;
  method: Method;
  reader: DocumentReader;
  version: string;
  findPatient: PatientFinder | undefined;
  options: Pick<ExtractOptions, "signal" | "readmit">;
}

export interface Saved {
  documentId: number;
  patient: string | null;
  outcome: Outcome;
  reused: boolean;
}

/** Reads one document and commits its result, which may be a failure. Null for a forgotten document. */
export async function processDocument(
  { store, run, method, reader, version, findPatient, options: { signal, readmit } }: Work,
  { load, annotation, storedAs }: BatchDocument,
  place: Place,
): Promise<Saved | null> {
  const started = performance.now();
  const name = place.row === null ? place.path : `${place.path}, row ${place.row},`;
  const admit = (content: Content | null): Admitted | null =>
    storedAs === undefined ? admitDocument(store, place, content, readmit) : findAdmitted(store, storedAs);
  let admitted: Admitted | null = null;
  let read: StoredReading | undefined;
  let stored: Outcome | undefined;
  let outcome: Outcome;
  try {
    const content = await load();
    admitted = admit(content);
    if (!admitted?.contentId) return null;
    const { contentId } = admitted;
    read =
      findReading(store, contentId, version) ??
      saveReading(store, contentId, version, await reader.read(content, name));
    stored = findOutcome(store, run, read.id);
    const ask: Ask = method.model ? askThroughStore(store, run, contentId, method.model, signal) : askNobody;
    outcome = stored ?? toOutcome(withReadingDoubts(await method.read(read.reading, ask), read.reading));
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ModelUnavailableError || error instanceof StoreError) throw error;
    outcome = failure(error instanceof TumordokuError ? error.message : `${name} failed. ${describeDefect(error)}`);
  }
  return store.transaction(() => {
    const document = admitted ?? admit(null);
    // Another process may have forgotten it in the meantime.
    if (!document || findAdmitted(store, document.documentId)?.addedAt !== document.addedAt) return null;
    const { documentId } = document;
    saveResult(store, run, {
      documentId,
      readingId: read?.id ?? null,
      source: place.path,
      outcome,
      annotation: annotation ?? null,
      seconds: (performance.now() - started) / 1000,
    });
    const found = findPatient?.(storedPath(place.path), read?.reading);
    if (found !== undefined) saveFoundPatient(store, documentId, found);
    return { documentId, patient: place.patient ?? found ?? null, outcome, reused: stored !== undefined };
  });
}

function askNobody(): never {
  throw new Error("A method without a model asked a question.");
}
