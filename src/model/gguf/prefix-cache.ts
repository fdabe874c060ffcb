import type { LlamaContext, Token } from "node-llama-cpp";
import pLimit from "p-limit";
import { PromptTooLongError } from "../language-model.js";
import { type OrderedSequence, ordered } from "./batching.js";
import type { KeptInstructions } from "./kept-instructions.js";

/** Bounds the wait for an interruption. */
const CHUNK = 256;
/** `paper` alternates between three sets of instructions; `guided` has one, and one for each of its extras. */
const MOST_CONTEXTS = 4;

interface Slot extends OrderedSequence {
  /** The segments that its state begins with. */
  held: Token[][];
  isLent: boolean;
}

/** A context's sequences, and the instructions that it was last asked with, if any. */
interface Lane {
  slots: Slot[];
  instructions: string | undefined;
}

export interface Segmented {
  /** All but the last are shared with other prompts. */
  segments: Token[][];
  /** Where the first may be kept between runs. */
  kept: KeptInstructions | undefined;
}

export interface Prepared extends OrderedSequence {
  /** The end of the prompt, still to be evaluated. */
  rest: Token[];
  reused: number;
}

/**
 * Keeps the evaluated beginnings of prompts. Each set of instructions gets a context of its own when it is first
 * used, so a method pays only for the sets that it has. A context has one sequence for each question at once.
 *
 * llama.cpp's arithmetic depends on how tokens are batched. So only whole segments are reused, and a
 * segment is always batched the same way: one at a time, an answer never depends on what was asked before.
 */
export class PrefixCache {
  /** The least recently used first. */
  readonly #lanes: Lane[];
  #grow: (() => Promise<LlamaContext | undefined>) | undefined;
  readonly #oneByOne = pLimit(1);

  /** `grow` makes another context like `first`, if the memory allows. */
  constructor(first: LlamaContext, grow: () => Promise<LlamaContext | undefined>) {
    this.#lanes = [laneOf(first)];
    this.#grow = grow;
  }

  /** Lends `use` a sequence that holds all but the end of the prompt. No more may be lent than a context has. */
  async lend<T>(prompt: Segmented, use: (prepared: Prepared) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const shared = prompt.segments.slice(0, -1);
    const { slots } = await this.#oneByOne(() => this.#laneFor(shared[0]?.join()));
    // Of equal ones the lowest, which leaves the fewest gaps between the ids in use.
    const slot = slots
      .filter(({ isLent }) => !isLent)
      .reduce((best, next) => (matching(next, shared) > matching(best, shared) ? next : best));
    slot.isLent = true;
    try {
      return await use(await prepare(slot, prompt, signal));
    } finally {
      slot.isLent = false;
    }
  }

  /** Its own context; else one that keeps nothing; else a new one; else the least recently used. */
  async #laneFor(instructions: string | undefined): Promise<Lane> {
    const lanes = this.#lanes;
    let index = lanes.findIndex((lane) => lane.instructions === instructions);
    if (index < 0) index = lanes.findIndex((lane) => lane.instructions === undefined);
    if (index < 0 && lanes.length < MOST_CONTEXTS) {
      const context = await this.#grow?.();
      if (context) lanes.unshift(laneOf(context));
      else this.#grow = undefined;
    }
    const [lane] = lanes.splice(Math.max(0, index), 1) as [Lane];
    lanes.push(Object.assign(lane, { instructions }));
    return lane;
  }
}

/** Sequences are made once, since disposing of one can hang. */
function laneOf(context: LlamaContext): Lane {
  const strategy = (): never => {
    throw new PromptTooLongError(context.contextSize + 1, context.contextSize);
  };
  const slots = Array.from({ length: context.totalSequences }, (_, id) => ({
    ...ordered(context.getSequence({ contextShift: { strategy }, checkpoints: { interval: false } }), id),
    held: [],
    isLent: false,
  }));
  return { slots, instructions: undefined };
}

async function prepare(slot: Slot, { segments, kept }: Segmented, signal?: AbortSignal): Promise<Prepared> {
  const { sequence, order } = slot;
  const [shared, last] = [segments.slice(0, -1), segments.at(-1) ?? []];
  slot.held = shared.slice(0, matching(slot, shared));
  let reused = slot.held.flat().length;
  // Not `adaptStateToTokens`: by default it shifts the previous document's state into place.
  await sequence.eraseContextTokenRanges([{ start: reused, end: sequence.nextTokenIndex }]);
  for (const segment of shared.slice(slot.held.length)) {
    const fill = (): Promise<void> => evaluate(slot, segment, signal);
    if (!kept || slot.held.length > 0) await fill();
    else if (await kept.fill(sequence, segment, fill)) reused = segment.length;
    // A recurrent or hybrid model can only go back to a checkpoint.
    await sequence.takeCheckpoint();
    slot.held.push(segment);
  }
  const whole = Math.floor((last.length - 1) / CHUNK) * CHUNK;
  await evaluate(slot, last.slice(0, whole), signal);
  return { sequence, order, rest: last.slice(whole), reused };
}

function matching({ held }: Slot, segments: Token[][]): number {
  const first = held.findIndex((segment, index) => segment.join() !== segments[index]?.join());
  return first < 0 ? held.length : first;
}

async function evaluate({ sequence, order }: Slot, tokens: Token[], signal?: AbortSignal): Promise<void> {
  for (let start = 0; start < tokens.length; start += CHUNK) {
    signal?.throwIfAborted();
    await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, start + CHUNK), order);
  }
}
