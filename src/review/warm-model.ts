import pLimit from "p-limit";
import type { LanguageModel } from "../model/language-model.js";
import { openModel } from "../model/open-model.js";
import { modelHashes } from "../store/answers.js";
import type { ModelOffer } from "./models.js";
import type { Workplace } from "./workplace.js";

const IDLE_MS = 3 * 60_000;

/** Keeps a model loaded between one question and the next, and frees its memory after a while. One user at a time. */
export class WarmModel {
  readonly #workplace: Workplace;
  readonly #inTurn = pLimit(1);
  #open: { id: string; model: LanguageModel } | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(workplace: Workplace) {
    this.#workplace = workplace;
    workplace.closing.addEventListener("abort", () => this.#inTurn(() => this.#close()));
  }

  use<T>({ id, options: { model, server } }: ModelOffer, work: (model: LanguageModel) => Promise<T>): Promise<T> {
    const { options, store, closing } = this.#workplace;
    return this.#inTurn(async () => {
      closing.throwIfAborted();
      if (typeof model === "object") return work(model);
      clearTimeout(this.#idle);
      if (this.#open?.id !== id) await this.#close();
      this.#open ??= { id, model: await openModel(model, { ...options, server }, { hashes: modelHashes(store) }) };
      try {
        const result = await work(this.#open.model);
        this.#idle = setTimeout(() => this.#inTurn(() => this.#close()), IDLE_MS).unref();
        return result;
      } catch (error) {
        // A model that has failed to load would fail again, whatever has been mended since.
        await this.#close();
        throw error;
      }
    });
  }

  async #close(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    await open?.model.close().catch(() => {});
  }
}
