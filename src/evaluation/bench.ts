// Puts questions about annotated documents to a model, for calibration and for prompt tuning.
import { snippetContent } from "../documents/document.js";
import { DocumentReader } from "../documents/reader.js";
import type { Ask } from "../extraction/method.js";
import type { Annotation } from "../fields/annotation.js";
import type { Answer, LanguageModel } from "../model/language-model.js";
import type { Observers } from "../run/options.js";
import { forgottenNote } from "../run/progress.js";
import { forEachAtOnce } from "../run/work-ahead.js";
import { askThroughStore } from "../store/answers.js";
import { admitDocument, occurrenceCounter } from "../store/documents.js";
import type { Run } from "../store/runs.js";
import type { Store } from "../store/store.js";
import type { Reading } from "../text/reading.js";
import type { AnnotatedDocument } from "./annotations.js";
import { clusterOf } from "./statistics.js";

/** An annotated document that is stored and read. */
export interface Sample {
  id: string;
  /** Its position in the file. */
  index: number;
  cluster: string;
  contentId: number;
  reading: Reading;
  annotation: Annotation;
}

/** What the answers took when they were made, also where they were stored. */
export interface Cost {
  questions: number;
  evaluatedTokens: number;
  generatedTokens: number;
  seconds: number;
}

export const noCost = (): Cost => ({ questions: 0, evaluatedTokens: 0, generatedTokens: 0, seconds: 0 });

export function addCost(cost: Cost, { tokens, seconds }: Pick<Answer, "tokens"> & { seconds: number }): void {
  cost.questions++;
  cost.evaluatedTokens += tokens.evaluated;
  cost.generatedTokens += tokens.generated;
  cost.seconds += seconds;
}

export interface Bench {
  cost: Cost;
  ask(model: LanguageModel, sample: Sample): Ask;
  /** From now on a prompt may hold words of this document, so that `forget` of it must reach every answer. */
  disclose(sample: Sample): void;
  /** Works through the documents, several at once where the model can, and shows the progress. */
  visit<One extends Sample>(
    model: LanguageModel,
    samples: One[],
    action: (sample: One, at: number) => Promise<void>,
  ): Promise<void>;
}

/** Passes over rows without text, and those that `forget` has barred. */
export async function admitSamples(
  store: Store,
  documents: AnnotatedDocument[],
  { readmit, onNote, signal }: Observers & { readmit?: boolean },
): Promise<Sample[]> {
  // Snippets start no child process, so this reader needs no closing.
  const [reader, counted] = [new DocumentReader(), occurrenceCounter()];
  const samples: Sample[] = [];
  let forgotten = 0;
  for (const [index, { source, text, annotation }] of documents.entries()) {
    signal?.throwIfAborted();
    const [row, content] = [counted(source), snippetContent(text)];
    if (text.trim() === "") continue;
    const contentId = admitDocument(store, row, content, readmit)?.contentId;
    if (contentId) {
      const reading = await reader.read(content, source.path);
      samples.push({ id: source.id, index, cluster: clusterOf(source.patient, index), contentId, reading, annotation });
    } else forgotten++;
  }
  if (forgotten > 0) onNote?.(forgottenNote(forgotten));
  return samples;
}

export function openBench(store: Store, run: Run, { signal, onProgress }: Observers): Bench {
  const cost = noCost();
  const askedAnew = new Set<Sample>();
  const disclosed: number[] = [];
  return {
    cost,
    disclose: ({ contentId }) => void disclosed.push(contentId),
    ask: (model, sample) => async (question) => {
      const answer = await askThroughStore(store, run, sample.contentId, model, signal, disclosed)(question);
      if (!answer.reused) askedAnew.add(sample);
      addCost(cost, answer);
      return answer;
    },
    visit: async (model, samples, action) => {
      const progress = { run: run.id, done: 0, total: samples.length, reused: 0 };
      askedAnew.clear();
      onProgress?.({ ...progress });
      await forEachAtOnce(samples, model.capabilities.concurrency, async (sample, at) => {
        await action(sample, at);
        progress.reused += Number(!askedAnew.has(sample));
        onProgress?.({ ...progress, done: ++progress.done });
      });
    },
  };
}
