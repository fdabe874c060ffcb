import type { GgufHooks } from "./gguf/gguf-model.js";
import type { GgufOptions } from "./gguf/options.js";
import { resolveModelPath } from "./known-models.js";
import type { LanguageModel } from "./language-model.js";

/** Opens a GGUF by its path, or by the name of a model that has been pulled. It never downloads. */
export async function openModel(fileOrName: string, options?: GgufOptions, hooks?: GgufHooks): Promise<LanguageModel> {
  const path = resolveModelPath(fileOrName);
  const { openGguf } = await import("./gguf/gguf-model.js");
  return openGguf(path, options, hooks);
}
