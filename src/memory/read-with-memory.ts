import type { Ask, Method } from "../extraction/method.js";
import type { Findings } from "../fields/result.js";
import type { Reading } from "../text/reading.js";
import type { Entry } from "./entry.js";
import { askWithExamples } from "./examples.js";
import type { Memory } from "./memory.js";

/** `askAbout` links an answer to the examples' contents too, so that `forget` of either reaches it. */
export async function readWithMemory(
  { memory, method }: { memory: Memory; method: Method },
  reading: Reading,
  { documentId, patient }: { documentId: number; patient: string | null },
  askAbout: (contentIds: number[]) => Ask,
): Promise<Findings> {
  const { learnt, examples } = await memory.recall(reading, documentId, patient);
  if (!method.model) return method.read(reading, askAbout([]), learnt);
  const seen = new Set<Entry>();
  const ask = askWithExamples(memory.prompt, method.model, examples, (shown) => {
    for (const entry of shown) seen.add(entry);
    // A question that has no room for an example may still hold the model's notes on it.
    return askAbout([...seen].map(({ contentId }) => contentId));
  });
  const findings = await method.read(reading, ask, learnt);
  return { ...findings, examples: examples.filter((entry) => seen.has(entry)).map(({ source }) => source) };
}
