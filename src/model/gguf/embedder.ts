import { resolve } from "node:path";
import type { HashCache } from "../language-model.js";
import { ModelUnavailableError } from "../language-model.js";
import { startEngine } from "./engine.js";
import { hashGguf, readGgufFile } from "./file.js";
import type { GgufOptions } from "./options.js";

export interface Embedder {
  hash: string;
  /** Of length 1. A text that is too long is embedded by its beginning. */
  embed(text: string): Promise<Float32Array>;
  close(): Promise<void>;
}

const [CONTEXT_SIZE, SPARE_TOKENS] = [512, 4];

/** It runs on the CPU, which leaves the GPU to the chat model and makes stored vectors fit every later run. */
export async function openEmbedder(path: string, { threads }: GgufOptions, hashes?: HashCache): Promise<Embedder> {
  const engine = await startEngine({ gpu: "cpu", threads });
  const file = await readGgufFile(path, engine).catch((error: Error) => {
    throw new ModelUnavailableError(error.message.replace("Give --model", "Give --embedding-model"));
  });
  const hash = await hashGguf(file, hashes);
  const contextSize = Math.min(CONTEXT_SIZE, file.trainedContextSize ?? CONTEXT_SIZE);
  try {
    const model = await engine.llama.loadModel({ modelPath: resolve(file.parts[0]), gpuLayers: 0 });
    const shape = { contextSize, batchSize: contextSize, threads: engine.threads };
    const context = await model.createEmbeddingContext(shape);
    // The library leaves it out for unigram vocabularies, and XLM-R's embeddings are useless without it.
    const { bos, shouldPrependBosToken } = model.tokens;
    const opening = shouldPrependBosToken && bos !== null ? [bos] : [];
    return {
      hash,
      embed: async (text) => {
        const tokens = [...opening, ...model.tokenize(text)].slice(0, contextSize - SPARE_TOKENS);
        const { vector } = await context.getEmbeddingFor(tokens);
        const length = Math.hypot(...vector) || 1;
        return Float32Array.from(vector, (value) => value / length);
      },
      close: () => model.dispose(),
    };
  } catch (error) {
    throw new ModelUnavailableError(
      `llama.cpp could not load ${path} for embeddings (${error instanceof Error ? error.message : error}). ` +
        "Give --embedding-model an embedding model in the GGUF format, or leave it out.",
    );
  }
}
