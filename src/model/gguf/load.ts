import { resolve } from "node:path";
import type { LlamaContext, LlamaModel } from "node-llama-cpp";
import pLimit, { type LimitFunction } from "p-limit";
import { formatCount } from "../../wording/units.js";
import { ModelUnavailableError } from "../language-model.js";
import type { Engine } from "./engine.js";
import type { GgufFile } from "./file.js";
import { PrefixCache } from "./prefix-cache.js";

/** One for each step's prompt, so that the steps do not evict each other. */
const KEPT_PREFIXES = 3;
/** llama.cpp has no more than 256 sequences. */
const MOST_AT_ONCE = Math.floor(256 / KEPT_PREFIXES);

export interface LoadPlan {
  contextSize: number;
  gpuLayers: number | undefined;
  /** How many questions to take at once, if the memory allows. */
  parallel: number;
}

export interface Loaded {
  model: LlamaModel;
  cache: PrefixCache;
  /** Lets as many questions through as there is room for. */
  turn: LimitFunction;
}

export async function load(
  engine: Engine,
  file: GgufFile,
  plan: LoadPlan,
  tell?: (note: string) => void,
): Promise<Loaded> {
  const { llama, backend, threads } = engine;
  try {
    const model = await llama.loadModel({
      modelPath: resolve(file.parts[0]),
      // Layers on the GPU gain more than further sequences, which take what is left.
      gpuLayers: llama.gpu ? (plan.gpuLayers ?? { fitContext: { contextSize: plan.contextSize * KEPT_PREFIXES } }) : 0,
      defaultContextFlashAttention: false,
    });
    const context = await largestContext(model, plan, threads);
    const parallel = context.totalSequences / KEPT_PREFIXES;
    const where = llama.gpu
      ? `${model.gpuLayers} of ${model.fileInsights.totalLayers} layers on the GPU`
      : formatCount(threads, "thread");
    tell?.(`Loaded ${file.name} on ${backend} (${where}${parallel > 1 ? `, ${parallel} questions at once` : ""}).`);
    if (parallel < plan.parallel) {
      tell?.(
        `${plan.parallel} questions at once do not fit the free memory, so it goes on with ${parallel}. ` +
          "A lower --context-size makes room for more.",
      );
    }
    return { model, cache: new PrefixCache(context), turn: pLimit(parallel) };
  } catch (error) {
    throw new ModelUnavailableError(
      `llama.cpp could not load ${file.parts[0]} (${error instanceof Error ? error.message : error}). ` +
        "If memory is short, lower --context-size or --gpu-layers, or take a smaller model. " +
        "Otherwise the file is damaged, or its architecture is newer than this version of tumordoku.",
    );
  }
}

/** Goes by the estimate first: a system that overcommits grants any amount, and kills the process later. */
async function largestContext(
  model: LlamaModel,
  { contextSize, parallel }: LoadPlan,
  threads: number,
): Promise<LlamaContext> {
  const [vram, ram] = [await model.llama.getVramState(), await model.llama.getRamState()];
  for (let count = Math.min(parallel, MOST_AT_ONCE); ; count--) {
    // With flash attention, answers were not repeatable.
    const shape = { contextSize, sequences: count * KEPT_PREFIXES, flashAttention: false };
    const needs = model.fileInsights.estimateContextResourceRequirements({ ...shape, modelGpuLayers: model.gpuLayers });
    if (count > 1 && (needs.gpuVram > vram.free || needs.cpuRam > ram.free)) continue;
    try {
      return await model.createContext({ ...shape, threads, failedCreationRemedy: false });
    } catch (error) {
      if (count === 1) throw error;
    }
  }
}
