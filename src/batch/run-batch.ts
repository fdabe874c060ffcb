import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { patientFinder } from "../documents/patient-pattern.js";
import { DocumentReader } from "../documents/reader.js";
import type { Annotation } from "../evaluation/annotations.js";
import type { DocumentResult } from "../extraction/result.js";
import { placer } from "../store/documents.js";
import { removeOutdatedFailures } from "../store/results.js";
import { beginRun, finishRun, type RunRequest } from "../store/runs.js";
import { formatCount } from "../units.js";
import { chooseMethod } from "./choose-method.js";
import type { ExtractOptions } from "./options.js";
import { type BatchDocument, processDocument } from "./process-document.js";
import { provenanceOf, readerVersion } from "./provenance.js";
import { Session } from "./session.js";

export type Batch = Pick<RunRequest, "command" | "inputs" | "inputHash"> & { documents: BatchDocument[] };

export interface BatchResult {
  run: number;
  documentId: number;
  result: DocumentResult;
  annotation: Annotation | undefined;
}

/** Takes the documents through a method, in order. Each result is committed before it is yielded. */
export async function* runBatch({ documents, ...batch }: Batch, options: ExtractOptions): AsyncGenerator<BatchResult> {
  const reader = new DocumentReader(options);
  const findPatient = patientFinder(options);
  const session = new Session(options);
  try {
    const { store } = session;
    const method = await chooseMethod(session, options);
    const provenance = provenanceOf(method);
    const inputs = batch.inputs.map((path) => resolve(path));
    const run = beginRun(store, { ...batch, inputs, provenance, fresh: options.fresh ?? false });
    const using = method.model ? ` with ${method.model.identity.name} on ${method.model.identity.backend}` : "";
    for (const note of [`Run ${run.id}: ${method.name}${using}.`, ...method.notes]) options.onNote?.(note);

    const work = { store, run, method, reader, version: readerVersion(), findPatient, options };
    const progress = { run: run.id, done: 0, total: documents.length, reused: 0 };
    const placeOf = placer();
    const failures = new Set<number>();
    let forgotten = 0;
    let unnamed = 0;
    options.onProgress?.({ ...progress });
    for (const document of documents) {
      // Without a model nothing else waits, and a Ctrl-C would not be noticed.
      await setImmediate();
      options.signal?.throwIfAborted();
      const saved = await processDocument(work, document, placeOf(document.source));
      progress.done++;
      if (!saved) forgotten++;
      if (findPatient && saved?.patient === null) unnamed++;
      if (!saved || saved.reused) progress.reused++;
      if (saved?.outcome.status === "failed") failures.add(saved.documentId);
      if (progress.done === progress.total) {
        removeOutdatedFailures(store, run, failures);
        finishRun(store, run);
        if (forgotten > 0) options.onNote?.(forgottenNote(forgotten));
        if (unnamed > 0)
          options.onNote?.(`The patterns found no patient, or several, in ${formatCount(unnamed, "document")}.`);
      }
      options.onProgress?.({ ...progress });
      if (!saved) continue;
      const { id, path } = document.source;
      const result = { id, source: path, patient: saved.patient, ...saved.outcome };
      yield { run: run.id, documentId: saved.documentId, result, annotation: document.annotation };
    }
  } finally {
    reader.close();
    await session.close();
  }
}

export function forgottenNote(count: number): string {
  return `Passed over ${formatCount(count, "forgotten document")}. --readmit reads such documents again.`;
}
