import type { LlamaContext, LlamaContextSequence, Token } from "node-llama-cpp";
import { PromptTooLongError } from "../language-model.js";

/** Bounds the wait for an interruption. */
const CHUNK = 256;

interface Slot {
  sequence: LlamaContextSequence;
  /** The segments that its state begins with. */
  held: Token[][];
}

export interface Prepared {
  sequence: LlamaContextSequence;
  /** The end of the prompt, still to be evaluated. */
  rest: Token[];
  reused: number;
}

/**
 * Keeps the evaluated beginnings of prompts, one in each sequence of a context.
 *
 * llama.cpp's arithmetic depends on how tokens are batched. So only whole segments are reused, and a
 * segment is always batched the same way: one at a time, an answer never depends on what was asked before.
 */
export class PrefixCache {
  /** Those not in use, the least recently used first. They are made once, since disposing of a sequence can hang. */
  readonly #free: Set<Slot>;

  constructor(context: LlamaContext) {
    const strategy = (): never => {
      throw new PromptTooLongError(context.contextSize + 1, context.contextSize);
    };
    const slots = Array.from({ length: context.totalSequences }, () => ({
      sequence: context.getSequence({ contextShift: { strategy }, checkpoints: { interval: false } }),
      held: [],
    }));
    this.#free = new Set(slots);
  }

  /** Lends `use` a sequence that holds all but the end of the prompt. One must be free. */
  async lend<T>(segments: Token[][], use: (prepared: Prepared) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const shared = segments.slice(0, -1);
    const slot = [...this.#free].reduce((best, next) =>
      matching(next, shared) > matching(best, shared) ? next : best,
    );
    this.#free.delete(slot);
    try {
      return await use(await prepare(slot, shared, segments.at(-1) ?? [], signal));
    } finally {
      this.#free.add(slot);
    }
  }
}

async function prepare(slot: Slot, shared: Token[][], last: Token[], signal?: AbortSignal): Promise<Prepared> {
  const { sequence } = slot;
  slot.held = shared.slice(0, matching(slot, shared));
  const reused = slot.held.flat().length;
  // Not `adaptStateToTokens`: by default it shifts the previous document's state into place.
  await sequence.eraseContextTokenRanges([{ start: reused, end: sequence.nextTokenIndex }]);
  for (const segment of shared.slice(slot.held.length)) {
    await evaluate(sequence, segment, signal);
    // A recurrent or hybrid model can only go back to a checkpoint.
    await sequence.takeCheckpoint();
    slot.held.push(segment);
  }
  const whole = Math.floor((last.length - 1) / CHUNK) * CHUNK;
  await evaluate(sequence, last.slice(0, whole), signal);
  return { sequence, rest: last.slice(whole), reused };
}

function matching({ held }: Slot, segments: Token[][]): number {
  const first = held.findIndex((segment, index) => segment.join() !== segments[index]?.join());
  return first < 0 ? held.length : first;
}

async function evaluate(sequence: LlamaContextSequence, tokens: Token[], signal?: AbortSignal): Promise<void> {
  for (let start = 0; start < tokens.length; start += CHUNK) {
    signal?.throwIfAborted();
    await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, start + CHUNK));
  }
}
