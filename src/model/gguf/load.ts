import { resolve } from "node:path";
import type { LlamaContext, LlamaModel } from "node-llama-cpp";
import pLimit, { type LimitFunction } from "p-limit";
import { formatCount } from "../../wording/units.js";
import { ModelUnavailableError } from "../language-model.js";
import { inSequenceOrder } from "./batching.js";
import type { Engine } from "./engine.js";
import type { GgufFile } from "./file.js";
import { PrefixCache } from "./prefix-cache.js";

/** llama.cpp has no more sequences. */
const MOST_AT_ONCE = 256;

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
  const { llama, backend, threads, log } = engine;
  const { contextSize } = plan;
  log.forget();
  try {
    const model = await llama.loadModel({
      modelPath: resolve(file.parts[0]),
      // Layers on the GPU gain more than further sequences, so they leave room for just one.
      gpuLayers: backend === "cpu" ? 0 : (plan.gpuLayers ?? { fitContext: { contextSize } }),
      // For a CPU, llama.cpp rearranges the weights into a copy. A mapped file would stay in memory beside it.
      useMmap: backend === "cpu" ? false : "auto",
      // With flash attention, answers were not repeatable.
      defaultContextFlashAttention: false,
    });
    const create = (sequences: number): Promise<LlamaContext> =>
      model.createContext({
        ...{ contextSize, sequences, failedCreationRemedy: false },
        // Contexts take turns. Otherwise one that has just answered would halve the threads of the next.
        threads: { ideal: threads, min: threads },
        batching: { itemPrioritizationStrategy: inSequenceOrder },
      });
    const createIfRoom = async (sequences: number): Promise<LlamaContext | undefined> => {
      if (!(await hasRoom(model, contextSize, sequences))) return undefined;
      return create(sequences).catch(async () => {
        // The estimate was too low.
        await log.cause();
        log.forget();
        return undefined;
      });
    };
    let context: LlamaContext | undefined;
    for (let count = Math.min(plan.parallel, MOST_AT_ONCE); !context; count = Math.floor(0.75 * count)) {
      context = await (count > 1 ? createIfRoom(count) : create(1));
    }

    const parallel = context.totalSequences;
    const where =
      backend === "cpu"
        ? formatCount(threads, "thread")
        : `${model.gpuLayers} of ${model.fileInsights.totalLayers} layers on the GPU`;
    tell?.(`Loaded ${file.name} on ${backend} (${where}${parallel > 1 ? `, ${parallel} questions at once` : ""}).`);
    if (parallel < plan.parallel) {
      tell?.(
        `${plan.parallel} questions at once do not fit the free memory, so it goes on with ${parallel}. ` +
          "A lower --context-size makes room for more.",
      );
    }
    return { model, cache: new PrefixCache(context, () => createIfRoom(parallel)), turn: pLimit(parallel) };
  } catch (error) {
    const cause = (await log.cause()) ?? (error instanceof Error ? error.message : error);
    throw new ModelUnavailableError(
      `llama.cpp could not load ${file.parts[0]} (${cause}). ${WITH_LESS_MEMORY} ` +
        "Otherwise the file is damaged, or its architecture is newer than this version of tumordoku.",
    );
  }
}

export const WITH_LESS_MEMORY =
  "If memory is short, lower --context-size, --parallel or --gpu-layers, or take a smaller model.";

/** Goes by the estimate: a system that overcommits grants any amount, and kills the process later. */
async function hasRoom(model: LlamaModel, contextSize: number, sequences: number): Promise<boolean> {
  const { llama, fileInsights, gpuLayers } = model;
  const shape = { contextSize, sequences, flashAttention: false, modelGpuLayers: gpuLayers };
  const needs = await fileInsights.estimateContextResourceRequirementsV2(shape);
  const [vram, ram] = [await llama.getVramState(), await llama.getRamState()];
  return needs.gpuVram <= Math.max(0, vram.free - llama.vramPaddingSize) && needs.cpuRam <= ram.free;
}
