import { resolve } from "node:path";
import pLimit from "p-limit";
import { patientFinder } from "../documents/patient-pattern.js";
import { DocumentReader } from "../documents/reader.js";
import type { Annotation } from "../evaluation/annotations.js";
import type { DocumentResult } from "../extraction/result.js";
import { placer } from "../store/documents.js";
import { beginRun, type RunRequest } from "../store/runs.js";
import { chooseMethod } from "./choose-method.js";
import type { ExtractOptions } from "./options.js";
import { type BatchDocument, examineDocument, saveExamined, type Work } from "./process-document.js";
import { provenanceOf, readerVersion } from "./provenance.js";
import { Session } from "./session.js";
import { Tally } from "./tally.js";
import { workAhead } from "./work-ahead.js";

export type Batch = Pick<RunRequest, "command" | "inputs" | "inputHash"> & { documents: BatchDocument[] };

export interface BatchResult {
  run: number;
  documentId: number;
  result: DocumentResult;
  annotation: Annotation | undefined;
}

const [FILES_AT_ONCE, ROWS_AT_ONCE] = [4, 128];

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
    for (const note of [`Run ${run.id}: ${method.name}${using}.`, ...provenance.notes]) options.onNote?.(note);

    const ending = new AbortController();
    const signal = AbortSignal.any([ending.signal, ...(options.signal ? [options.signal] : [])]);
    signal.addEventListener("abort", () => reader.close());
    const atOnce = method.model?.capabilities.concurrency ?? 1;
    const work: Work = {
      ...{ store, run, method, reader, findPatient, signal },
      version: readerVersion(),
      readmit: options.readmit,
      turn: method.model ? pLimit(atOnce) : (task) => task(),
      underWay: new Map(),
    };
    const placeOf = placer();
    const groups = workAhead(documents, {
      // The next documents are read while the model works. Without one, many share each commit.
      weight: ({ source }) => 1 / (method.model ? 2 * atOnce : source.row === null ? FILES_AT_ONCE : ROWS_AT_ONCE),
      start: (document) => examineDocument(work, document, placeOf(document.source)),
      cancel: () => ending.abort(),
    });
    const tally = new Tally(work, documents.length, options);
    let last = performance.now();
    for await (const group of groups) {
      const seconds = (performance.now() - last) / 1000 / group.length;
      const saved = store.transaction(() => group.map((examined) => saveExamined(work, examined, seconds)));
      for (const [index, { document, outcome, reused }] of group.entries()) {
        const one = saved[index] ?? null;
        tally.count(one && { ...one, outcome, reused });
        if (!one) continue;
        const result = { id: document.source.id, source: document.source.path, patient: one.patient, ...outcome };
        yield { run: run.id, documentId: one.documentId, result, annotation: document.annotation };
      }
      last = performance.now();
      if (!tally.isComplete) signal.throwIfAborted();
    }
  } finally {
    reader.close();
    await session.close();
  }
}
