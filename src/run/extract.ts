import { findDocuments } from "../documents/find.js";
import { TumordokuError } from "../errors.js";
import type { DocumentResult } from "../fields/result.js";
import type { BatchOptions } from "./options.js";
import { type BatchResult, runBatch } from "./run-batch.js";

/** Reads the files and folders, and yields one result a document, in input order, as each is saved. */
export async function* extract(paths: string | string[], options: BatchOptions = {}): AsyncGenerator<DocumentResult> {
  for await (const { result } of extractFiles([paths].flat(), options)) yield result;
}

export async function* extractFiles(inputs: string[], options: BatchOptions): AsyncGenerator<BatchResult> {
  const documents = await findDocuments(inputs, options);
  if (documents.length === 0) {
    throw new TumordokuError(`There are no documents in ${inputs.join(", ")}. Name letters, scans or tables.`);
  }
  yield* runBatch({ command: "extract", inputs, documents }, options);
}
