import { readByRules } from "../extraction/draft.js";
import type { LearntMention } from "../extraction/rules/learnt.js";
import { hashJson } from "../files/hash.js";
import type { Embedder } from "../model/gguf/embedder.js";
import type { GgufOptions } from "../model/gguf/options.js";
import type { PromptTemplate } from "../model/prompt-template.js";
import { modelHashes } from "../store/answers.js";
import { isForgotten } from "../store/memory-sources.js";
import type { Store } from "../store/store.js";
import type { Reading } from "../text/reading.js";
import { byEmbeddings } from "./by-embeddings.js";
import { byTrigrams } from "./by-trigrams.js";
import { type Entry, type Lesson, type Retriever, textHashOf } from "./entry.js";
import { loadExamplePrompt } from "./examples.js";
import { shortExcerpt, tellingSpans } from "./excerpt.js";
import { DEFAULT_EXAMPLES, type MemoryOptions } from "./options.js";
import { Vocabulary } from "./recognise.js";
import { describeDocument, loadMemory } from "./stored-entries.js";

/** The confirmed cases as they stood when a batch began. */
export interface Memory {
  /** All that decides what it recalls. */
  settings: Record<string, unknown>;
  notes: string[];
  prompt: PromptTemplate;
  /** `patient` is the one that the batch has found for the document. */
  recall(reading: Reading, documentId: number, patient: string | null): Promise<Recalled>;
  /** Adds a lesson for the rest of the batch. Nothing of it is stored. */
  learn(documentId: number, lesson: Lesson): Promise<void>;
  close(): Promise<void>;
}

interface Recalled {
  learnt: LearntMention[];
  /** The most similar first. */
  examples: Entry[];
}

interface Options extends MemoryOptions, GgufOptions {
  stream?: boolean;
  prompts?: string;
  signal?: AbortSignal;
  onNote?(note: string): void;
}

const EMPTY = "The memory is empty. Close cases in `tumordoku review`, or run `tumordoku memory import`.";
/** How much is searched for of a letter in which the rules see no tumor. */
const OPENING = 300;

export async function openMemory(
  store: Store,
  options: Options,
  { hasModel, isEvaluation }: { hasModel: boolean; isEvaluation: boolean },
): Promise<Memory> {
  const { stream = false, embeddingModel } = options;
  const count = hasModel ? (options.memoryExamples ?? DEFAULT_EXAMPLES) : 0;
  const prompt = await loadExamplePrompt(options.prompts);
  const { lasting, version } = options.memory ? loadMemory(store) : { lasting: [], version: null };
  const entries = new Map(lasting.map((entry) => [entry.id, entry]));
  const vocabulary = new Vocabulary();
  const byCase = new Map<number, Entry[]>();
  const enter = (entry: Entry): void => {
    vocabulary.add(entry);
    byCase.set(entry.source.case, [...(byCase.get(entry.source.case) ?? []), entry]);
  };
  lasting.forEach(enter);

  let embedder: Embedder | undefined;
  let retriever: Retriever = byTrigrams(store, entries);
  if (embeddingModel !== undefined && count > 0) {
    const { openEmbedder } = await import("../model/gguf/embedder.js");
    embedder = await openEmbedder(embeddingModel, options, modelHashes(store));
    retriever = await byEmbeddings(store, entries, embedder, options).catch(async (error: unknown) => {
      await embedder?.close();
      throw error;
    });
  }

  const mostSimilar = async (reading: Reading, mayUse: (entry: Entry) => boolean): Promise<Entry[]> => {
    const spans = tellingSpans(readByRules(reading));
    const excerpt = shortExcerpt(reading.text, spans).excerpt || reading.text.trim().slice(0, OPENING);
    const names = spans.map(({ start, end }) => reading.text.slice(start, end));
    const ranked = await retriever.rank({ excerpt, names }, mayUse);
    ranked.sort((a, b) => b.similarity - a.similarity || (a.entry.textHash < b.entry.textHash ? -1 : 1));
    const chosen: Entry[] = [];
    for (const { entry } of ranked) {
      if (chosen.length === count) break;
      if (chosen.every(({ excerpt }) => excerpt !== entry.excerpt) && !isForgotten(store, entry.source)) {
        chosen.push(entry);
      }
    }
    return chosen;
  };

  return {
    settings: {
      version,
      entries: lasting.length,
      stream,
      examples: count,
      retrieval: count > 0 ? (embedder?.hash ?? "trigrams") : null,
      prompt: count > 0 ? hashJson(prompt) : null,
      withoutOwnPatient: isEvaluation,
    },
    notes: lasting.length === 0 && !stream ? [EMPTY] : [],
    prompt,
    recall: async (reading, documentId, found) => {
      const own = describeDocument(store, documentId);
      const textHash = textHashOf(reading.text);
      const patients = [found, own?.patient].filter(Boolean);
      const isLeak = (entry: Entry): boolean =>
        entry.textHash === textHash || entry.sourceId === own?.sourceId || patients.includes(entry.patient);
      const mayUse = (entry: Entry): boolean => entry.source.case !== documentId && !(isEvaluation && isLeak(entry));
      const mayShow = (entry: Entry): boolean => entry.excerpt !== "" && entry.textHash !== textHash && mayUse(entry);
      const isBarred = (entry: Entry): boolean => !mayUse(entry) || isForgotten(store, entry.source);
      const examples = count > 0 && entries.size > 0 ? await mostSimilar(reading, mayShow) : [];
      return {
        learnt: vocabulary.recognise(reading.text, mayUse).filter(({ source }) => !isForgotten(store, source)),
        examples: examples.map((entry) => withoutHearsay(entry, byCase, isBarred)),
      };
    },
    learn: async (documentId, lesson) => {
      const document = describeDocument(store, documentId);
      if (!document) return;
      const { name, addedAt, ...ids } = document;
      const source = { document: name, case: documentId, addedAt, origin: "stream" as const, by: null, at: null };
      // Negative ids never collide with those of stored entries.
      const entry = { ...lesson, ...ids, source, id: -1 - entries.size };
      entries.set(entry.id, entry);
      enter(entry);
      if (count > 0 && entry.excerpt) await retriever.add(entry);
    },
    close: async () => embedder?.close(),
  };
}

/**
 * An entry's reasoning may quote the examples that the model saw, and theirs in turn. It is dropped if one of those
 * cases is barred or has left the memory.
 */
function withoutHearsay(entry: Entry, byCase: Map<number, Entry[]>, isBarred: (entry: Entry) => boolean): Entry {
  const chain = new Set([entry]);
  for (const { mayQuote = [] } of chain) {
    for (const id of mayQuote) {
      const quoted = byCase.get(id ?? 0) ?? [];
      if (quoted.length === 0 || quoted.some(isBarred)) {
        return { ...entry, answers: entry.answers.map(({ reasoning, ...answer }) => answer) };
      }
      for (const one of quoted) chain.add(one);
    }
  }
  return entry;
}
