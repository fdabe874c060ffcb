import type { GgufHooks } from "./gguf/gguf-model.js";
import type { GgufOptions } from "./gguf/options.js";
import { defaultModel, resolveModelPath } from "./known-models.js";
import type { LanguageModel } from "./language-model.js";
import type { ServerOptions } from "./server/options.js";

export type ModelOptions = GgufOptions & ServerOptions;

/**
 * Opens a GGUF by its path, or by the name of a model that has been pulled. It never downloads.
 * With `server`, it opens the model of this name on that server or those servers, or their only one.
 */
export async function openModel(
  fileOrName?: string,
  options: ModelOptions = {},
  hooks?: GgufHooks,
): Promise<LanguageModel> {
  if (options.server !== undefined) {
    const { openServer } = await import("./server/server-model.js");
    return openServer(options.server, fileOrName, options, hooks);
  }
  const path = resolveModelPath(fileOrName ?? defaultModel());
  const { openGguf } = await import("./gguf/gguf-model.js");
  return openGguf(path, options, hooks);
}
