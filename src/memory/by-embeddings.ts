import type { Embedder } from "../model/gguf/embedder.js";
import type { Store } from "../store/store.js";
import { formatCount } from "../wording/units.js";
import type { Entry, Retriever } from "./entry.js";
import { loadVectors, saveVector } from "./stored-index.js";

/** Each vector is committed as it is made, and serves every later run with the same model. */
export async function byEmbeddings(
  store: Store,
  entries: Map<number, Entry>,
  embedder: Embedder,
  { signal, onNote }: { signal?: AbortSignal; onNote?(note: string): void },
): Promise<Retriever> {
  const vectors = loadVectors(store, embedder.hash);
  const missing = [...entries.values()].filter(({ id, excerpt }) => excerpt && !vectors.has(id));
  if (missing.length > 0) onNote?.(`Embedding ${formatCount(missing.length, "confirmed case")}.`);
  for (const { id, excerpt } of missing) {
    signal?.throwIfAborted();
    const vector = await embedder.embed(excerpt);
    vectors.set(id, vector);
    saveVector(store, id, embedder.hash, vector);
  }
  return {
    add: async ({ id, excerpt }) => void vectors.set(id, await embedder.embed(excerpt)),
    rank: async ({ excerpt }, mayUse) => {
      const ours = await embedder.embed(excerpt);
      return [...entries.values()].flatMap((entry) => {
        const theirs = vectors.get(entry.id);
        return theirs && mayUse(entry) ? [{ entry, similarity: dot(ours, theirs) }] : [];
      });
    },
  };
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
