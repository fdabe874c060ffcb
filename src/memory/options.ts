import { UsageError } from "../errors.js";
import type { MethodName } from "../extraction/method.js";

export const DEFAULT_EXAMPLES = 2;

export interface MemoryOptions {
  /** Use the confirmed cases in the database: their wordings, and the most similar ones as examples. */
  memory?: boolean;
  /** Default: 2. */
  memoryExamples?: number;
  /** A GGUF file whose embeddings find the examples, in place of the trigram index. */
  embeddingModel?: string;
}

export function checkMemoryOptions(options: MemoryOptions & { stream?: boolean; method?: MethodName }): void {
  const { memory, stream, memoryExamples, embeddingModel, method } = options;
  if (!memory && !stream && (memoryExamples !== undefined || embeddingModel !== undefined)) {
    throw new UsageError("--memory-examples and --embedding-model choose examples from the memory. Add --memory.");
  }
  if ((memory || stream) && method === "paper") {
    throw new UsageError("--method paper keeps to the study's prompts, and has no memory. Use guided or rules.");
  }
  if (memoryExamples !== undefined && !(Number.isInteger(memoryExamples) && memoryExamples >= 0)) {
    throw new UsageError("--memory-examples takes a whole number of at least 0.");
  }
}
