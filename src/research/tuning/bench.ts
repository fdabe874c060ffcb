import { resolve } from "node:path";
import type { AnnotatedDocument } from "../../evaluation/annotations.js";
import { admitSamples, type Sample } from "../../evaluation/bench.js";
import type { Readers } from "../../extraction/guided/extractor.js";
import { type GuidedReaders, guidedMethod } from "../../extraction/guided/guided-method.js";
import type { GuidedPrompts } from "../../extraction/guided/prompts.js";
import type { Ask } from "../../extraction/method.js";
import { hashJson } from "../../files/hash.js";
import type { ExtractOptions } from "../../run/options.js";
import { provenanceOf } from "../../run/provenance.js";
import { beginRun, type Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { type Item, type Items, itemsOf } from "./items.js";
import type { QuestionChoice } from "./steps.js";

/** An annotated document with the questions that can be put about it. */
export type Subject = Sample & { items: Items };

export interface Outcome {
  subject: Subject;
  item: Item;
  right: boolean;
  answer: string;
  given: string;
  /** For yes/no questions: the probability of yes, or null where the model gives none. */
  yes: (number | null)[];
  /** The last question as it was put, without the letter. */
  asked: string;
}

export async function admitSubjects(
  store: Store,
  readers: Readers,
  documents: AnnotatedDocument[],
  options: TuningOptions,
): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const sample of await admitSamples(store, documents, options)) {
    options.signal?.throwIfAborted();
    subjects.push({ ...sample, items: await itemsOf(readers, sample.reading, sample.annotation) });
  }
  return subjects;
}

export async function putItems(ask: Ask, prompts: GuidedPrompts, subject: Subject, items: Item[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const item of items) {
    const yes: Outcome["yes"] = [];
    let asked = "";
    const said = await item.put(prompts, async (question) => {
      const reply = await ask(question);
      if (item.truths.length > 0) yes.push(reply.probabilities?.Ja ?? null);
      asked = question.messages.at(-1)?.content.slice(question.sharedUpTo?.at(-1)) ?? "";
      return reply;
    });
    outcomes.push({ subject, item, ...said, given: said.given ?? said.answer, yes, asked });
  }
  return outcomes;
}

export function countRight(outcomes: Outcome[]): number {
  return outcomes.filter(({ right }) => right).length;
}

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
  return beginRun(store, { command, inputs: [resolve(file)], inputHash, provenance, fresh: options.fresh });
}
