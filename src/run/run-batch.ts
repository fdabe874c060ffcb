import { existsSync } from "node:fs";
import { resolve } from "node:path";
import pLimit from "p-limit";
import type { Source } from "../documents/document.js";
import { findDocuments } from "../documents/find.js";
import { patientFinder } from "../documents/patient-pattern.js";
import { TumordokuError } from "../errors.js";
import { loadFields } from "../extraction/own/definitions.js";
import type { Annotation } from "../fields/annotation.js";
import type { DocumentResult } from "../fields/result.js";
import { checkEncoding } from "../files/encodings.js";
import { lessonOfAnnotation } from "../memory/lessons.js";
import { type Memory, openMemory } from "../memory/memory.js";
import { checkMemoryOptions } from "../memory/options.js";
import { occurrenceCounter } from "../store/documents.js";
import { patientRule } from "../store/letter-patients.js";
import { addFields } from "../store/own-fields.js";
import { casePlacer } from "../store/placing.js";
import { beginRun, type RunRequest } from "../store/runs.js";
import type { BatchOptions, EvaluateOptions } from "./options.js";
import { poolGrowth } from "./pool/growth.js";
import { threadsFor } from "./pool/lanes.js";
import { ReaderPool } from "./pool/reader-pool.js";
import { RulesPool } from "./pool/rules-pool.js";
import { workerLimits } from "./pool/workers.js";
import { type BatchDocument, examineDocument, saveExamined, type Work } from "./process-document.js";
import { progressCounter } from "./progress.js";
import { Session } from "./session.js";
import { planTurns } from "./turns.js";
import { workAhead } from "./work-ahead.js";

export type Batch = Pick<RunRequest, "command" | "inputs" | "inputHash"> & {
  documents: BatchDocument[];
  /** Whether a stored path is among those read. Default: it is if it exists, since the batch is all of its run. */
  wasTried?(path: string): boolean;
};

export interface BatchResult {
  run: number;
  documentId: number;
  result: DocumentResult;
  annotation: Annotation | undefined;
}

/** For each thread that applies the rules. */
const [FILES_AT_ONCE, ROWS_AT_ONCE] = [24, 192];

/** Takes the documents through a method, in order. Each result is committed before it is yielded. */
export async function* runBatch(
  { documents, wasTried = existsSync, ...batch }: Batch,
  options: EvaluateOptions,
): AsyncGenerator<BatchResult> {
  checkMemoryOptions(options);
  const readers = new ReaderPool(options);
  // A bad pattern is refused before a database is made.
  patientFinder(options);
  const fields = await loadFields(options);
  const session = new Session(options);
  let memory: Memory | undefined;
  try {
    const { store } = session;
    const turns = await planTurns(session, options);
    const { provenance, hasModel } = turns;
    if (options.memory || options.stream) {
      memory = await openMemory(store, options, { hasModel, isEvaluation: batch.command === "evaluate" });
      provenance.settings = { ...provenance.settings, memory: memory.settings };
      provenance.notes = [...provenance.notes, ...memory.notes];
    }
    // The encoding changes what is read from the same bytes.
    if (options.encoding) provenance.versions.reader += ` ${options.encoding}`;
    const inputs = batch.inputs.map((path) => resolve(path));
    const run = beginRun(store, { ...batch, inputs, provenance, fresh: options.fresh });
    for (const note of [`Run ${run.id}: ${turns.description}.`, ...provenance.notes]) options.onNote?.(note);

    if (batch.command === "extract") addFields(store, fields);

    const counted = occurrenceCounter();
    const desk =
      batch.command === "extract" ? { rule: patientRule(store, options), place: casePlacer(store) } : undefined;
    const count = progressCounter({ store, run, desk }, { total: documents.length, wasTried }, options);
    let isComplete = false;
    for await (const { method, items } of turns.blocks(documents)) {
      const ending = new AbortController();
      const signal = AbortSignal.any([ending.signal, ...(options.signal ? [options.signal] : [])]);
      const rules = new RulesPool(turns.setup, workerLimits(options));
      signal.addEventListener("abort", () => {
        readers.close();
        rules.close();
      });
      // A model needs all cores itself, and a stream learns from each document before it reads the next.
      const grow = poolGrowth(readers, rules, method.model || options.stream ? 1 : threadsFor(options));
      const atOnce = method.model?.capabilities.concurrency ?? 1;
      const work: Work = {
        ...{ store, run, method, memory, readers, rules, desk, signal },
        signature: turns.areSeveral ? { model: method.model?.identity.name } : {},
        version: provenance.versions.reader,
        readmit: options.readmit,
        turn: pLimit(atOnce),
        underWay: new Map(),
      };
      // The next documents are read while the model works. Without one, many share each commit.
      const ahead = ({ row }: Source): number =>
        method.model
          ? 2 * atOnce
          : Math.max(rules.threads, readers.count) * (row === null ? FILES_AT_ONCE : ROWS_AT_ONCE);
      const groups = workAhead(items, {
        weight: ({ source }) => (options.stream ? 1 : 1 / ahead(source)),
        start: (document) => examineDocument(work, document, counted(document.source)),
        cancel: () => ending.abort(),
      });
      let [last, left] = [performance.now(), items.length];
      for await (const group of groups) {
        const seconds = (performance.now() - last) / 1000 / group.length;
        const saved = store.transaction(() => group.map((examined) => saveExamined(work, examined, seconds)));
        for (const [index, { document, reading, outcome, reused }] of group.entries()) {
          const one = saved[index] ?? null;
          isComplete = count(one && { ...one, outcome, reused });
          if (!one) continue;
          const { source, annotation } = document;
          if (options.stream && reading && annotation) {
            await memory?.learn(one.documentId, lessonOfAnnotation(reading, annotation, outcome));
          }
          const result = { id: source.id, source: source.path, patient: one.patient, ...outcome };
          yield { run: run.id, documentId: one.documentId, result, annotation };
        }
        last = performance.now();
        left -= group.length;
        grow(left);
        if (!isComplete) signal.throwIfAborted();
      }
    }
  } finally {
    readers.close();
    await session.close();
    await memory?.close();
  }
}

/** Reads the files and folders, and yields one result a document, in input order, as each is saved. */
export async function* extract(paths: string | string[], options: BatchOptions = {}): AsyncGenerator<DocumentResult> {
  for await (const { result } of extractFiles([paths].flat(), options)) yield result;
}

export async function* extractFiles(inputs: string[], options: BatchOptions): AsyncGenerator<BatchResult> {
  checkEncoding(options);
  const documents = await findDocuments(inputs, options);
  if (documents.length === 0) {
    throw new TumordokuError(`There are no documents in ${inputs.join(", ")}. Name letters, scans or tables.`);
  }
  yield* runBatch({ command: "extract", inputs, documents }, options);
}
