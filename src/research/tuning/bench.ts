import { snippetContent } from "../../documents/document.js";
import { DocumentReader } from "../../documents/reader.js";
import type { AnnotatedDocument } from "../../evaluation/annotations.js";
import { clusterOf } from "../../evaluation/statistics.js";
import type { Readers } from "../../extraction/guided/extractor.js";
import type { GuidedPrompts } from "../../extraction/guided/prompts.js";
import type { Ask } from "../../extraction/method.js";
import type { LanguageModel } from "../../model/language-model.js";
import type { Observers } from "../../run/options.js";
import { forgottenNote } from "../../run/progress.js";
import { forEachAtOnce } from "../../run/work-ahead.js";
import { askThroughStore } from "../../store/answers.js";
import { admitDocument, occurrenceCounter } from "../../store/documents.js";
import type { Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { type Item, type Items, itemsOf } from "./items.js";

/** An annotated document that is ready to be asked about. */
export interface Subject {
  id: string;
  /** Its place in the file. */
  index: number;
  cluster: string;
  contentId: number;
  text: string;
  items: Items;
}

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

/** What the answers took when they were made, also where they were stored. */
export interface Cost {
  questions: number;
  evaluatedTokens: number;
  generatedTokens: number;
  seconds: number;
}

export interface Bench {
  cost: Cost;
  ask(model: LanguageModel, subject: Subject): Ask;
  /** From now on a prompt may hold words of this document, so that `forget` of it must reach every answer. */
  disclose(subject: Subject): void;
  /** Works through the documents, several at once where the model can, and shows the progress. */
  visit(
    model: LanguageModel,
    subjects: Subject[],
    action: (subject: Subject, at: number) => Promise<void>,
  ): Promise<void>;
}

export async function admitSubjects(
  store: Store,
  readers: Readers,
  documents: AnnotatedDocument[],
  { readmit, onNote, signal }: Observers & { readmit?: boolean },
): Promise<Subject[]> {
  const [reader, placeOf] = [new DocumentReader(), occurrenceCounter()];
  const subjects: Subject[] = [];
  let forgotten = 0;
  try {
    for (const [index, { source, text, annotation }] of documents.entries()) {
      signal?.throwIfAborted();
      const place = placeOf(source);
      if (text.trim() === "") continue;
      const content = snippetContent(text);
      const contentId = admitDocument(store, place, content, readmit)?.contentId;
      if (contentId) {
        const items = await itemsOf(readers, await reader.read(content, source.path), annotation);
        subjects.push({ id: source.id, index, cluster: clusterOf(source.patient, index), contentId, text, items });
      } else forgotten++;
    }
  } finally {
    reader.close();
  }
  if (forgotten > 0) onNote?.(forgottenNote(forgotten));
  return subjects;
}

export function openBench(store: Store, run: Run, { signal, onProgress }: Observers): Bench {
  const cost = { questions: 0, evaluatedTokens: 0, generatedTokens: 0, seconds: 0 };
  const askedAnew = new Set<Subject>();
  const disclosed: number[] = [];
  return {
    cost,
    disclose: ({ contentId }) => void disclosed.push(contentId),
    ask: (model, subject) => async (question) => {
      const answer = await askThroughStore(store, run, subject.contentId, model, signal, disclosed)(question);
      if (!answer.reused) askedAnew.add(subject);
      cost.questions++;
      cost.evaluatedTokens += answer.tokens.evaluated;
      cost.generatedTokens += answer.tokens.generated;
      cost.seconds += answer.seconds;
      return answer;
    },
    visit: async (model, subjects, action) => {
      const progress = { run: run.id, done: 0, total: subjects.length, reused: 0 };
      askedAnew.clear();
      onProgress?.({ ...progress });
      await forEachAtOnce(subjects, model.capabilities.concurrency, async (subject, at) => {
        await action(subject, at);
        progress.reused += Number(!askedAnew.has(subject));
        onProgress?.({ ...progress, done: ++progress.done });
      });
    },
  };
}

export async function putItems(ask: Ask, prompts: GuidedPrompts, subject: Subject, items: Item[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const item of items) {
    const yes: Outcome["yes"] = [];
    let asked = "";
    const {
      right,
      answer,
      given = answer,
    } = await item.put(prompts, async (question) => {
      const reply = await ask(question);
      if (item.truths.length > 0) yes.push(reply.probabilities?.Ja ?? null);
      asked = question.messages.at(-1)?.content.slice(question.sharedUpTo?.at(-1)) ?? "";
      return reply;
    });
    outcomes.push({ subject, item, right, answer, given, yes, asked });
  }
  return outcomes;
}

export function countRight(outcomes: Outcome[]): number {
  return outcomes.filter(({ right }) => right).length;
}
