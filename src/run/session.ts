import type { LanguageModel } from "../model/language-model.js";
import { openModel } from "../model/open-model.js";
import { modelHashes } from "../store/answers.js";
import { createStore } from "../store/open.js";
import type { Store } from "../store/store.js";
import type { ExtractOptions } from "./options.js";

/** The database and at most one model, open for the length of a call. */
export class Session {
  readonly store: Store;
  readonly #options: Omit<ExtractOptions, "model">;
  #opened: LanguageModel | undefined;

  constructor(options: Omit<ExtractOptions, "model">) {
    this.#options = options;
    this.store = createStore(options);
  }

  /** Closes the model that it opened before, so that only one is ever in memory. */
  async openModel(model: ExtractOptions["model"]): Promise<LanguageModel> {
    await this.#closeModel();
    const hooks = { hashes: modelHashes(this.store), onLoad: this.#options.onNote };
    if (typeof model === "object") {
      const hash = model.hashAmong?.(hooks.hashes);
      return hash === undefined ? model : { ...model, identity: { ...model.identity, hash } };
    }
    this.#opened = await openModel(model, this.#options, hooks);
    return this.#opened;
  }

  async close(): Promise<void> {
    this.store.close();
    await this.#closeModel();
  }

  async #closeModel(): Promise<void> {
    const model = this.#opened;
    this.#opened = undefined;
    await model?.close();
  }
}
