import { resolve } from "node:path";
import type { AnnotatedDocument } from "../../evaluation/annotations.js";
import { type GuidedReaders, guidedMethod } from "../../extraction/guided/guided-method.js";
import { hashJson } from "../../files/hash.js";
import type { ExtractOptions } from "../../run/options.js";
import { provenanceOf } from "../../run/provenance.js";
import { beginRun, type Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import type { QuestionChoice } from "./steps.js";

export interface TuningOptions extends Omit<ExtractOptions, "method" | "variants" | "model">, QuestionChoice {
  /** Only the first so many documents. */
  limit?: number;
}

export function beginTuningRun(
  store: Store,
  readers: GuidedReaders,
  request: { command: string; file: string; documents: AnnotatedDocument[]; settings: Record<string, unknown> },
  options: TuningOptions,
): Run {
  const { command, file, documents } = request;
  const settings = { datePrompt: readers.prompts.datePrompt, ...request.settings };
  const provenance = provenanceOf({ ...guidedMethod(readers, []), settings, notes: readers.notes });
  for (const note of provenance.notes) options.onNote?.(note);
  const inputHash = hashJson(documents.map(({ source, ...row }) => [source.id, source.patient, row]));
  return beginRun(store, { command, inputs: [resolve(file)], inputHash, provenance, fresh: options.fresh ?? false });
}
