import { setTimeout } from "node:timers/promises";
import { TumordokuError } from "../errors.js";
import type { ExtractOptions } from "../run/options.js";
import type { BatchDocument } from "../run/process-document.js";
import { runBatch } from "../run/run-batch.js";
import { contentOf } from "../store/documents.js";
import { storedFields } from "../store/own-fields.js";
import { dequeue, type Queued, queuedDocuments, queueLength } from "../store/queue.js";
import { loadSetting, saveSetting } from "../store/settings.js";
import type { Job, Refusal } from "./api.js";
import { type ModelOffer, modelOffers } from "./models.js";
import { refuse, toRefusal } from "./requests.js";
import type { Workplace } from "./workplace.js";

/** How long an announced upload is waited for, since its tab may have been closed. */
const NEXT_UPLOAD_MS = 15_000;
const POLL_MS = 100;

/** Reads the queued documents in the background, until none is left or it is stopped. */
export class ReadingJob {
  readonly #workplace: Workplace;
  #running: { stop: AbortController; ended: Promise<void> } | undefined;
  #counts = { done: 0, failed: 0, started: 0 };
  #problem: Refusal | null = null;
  readonly #uploads = { underWay: 0, expectedUntil: 0 };

  constructor(workplace: Workplace) {
    this.#workplace = workplace;
    // A model that does not exist is reported at the start, to whoever typed its name.
    this.models();
  }

  models(): ModelOffer[] {
    return modelOffers(this.#workplace.options);
  }

  status(): Job {
    const { store } = this.#workplace;
    const { done, failed, started } = this.#counts;
    const [waiting, offers, last] = [queueLength(store), this.models(), loadSetting(store, "model")];
    const secondsEach = (performance.now() - started) / 1000 / done;
    return {
      state: !this.#running ? "idle" : this.#running.stop.signal.aborted ? "stopping" : "running",
      model: (offers.find(({ id }) => id === last) ?? offers[0])?.id ?? "rules",
      done,
      failed,
      waiting,
      secondsLeft: this.#running && done > 0 ? Math.round(secondsEach * waiting) : null,
      problem: this.#problem,
    };
  }

  /** Does nothing while it runs: it takes up new documents by itself. */
  start(model: string): void {
    const offer = this.models().find(({ id }) => id === model);
    if (!offer) throw refuse(400, "Dieses Modell gibt es hier nicht. Bitte wählen Sie eines aus der Liste.");
    if (this.#running?.stop.signal.aborted) throw refuse(409, "Das Einlesen wird gerade angehalten. Bitte warten Sie.");
    if (this.#running) return;
    saveSetting(this.#workplace.store, "model", model);
    this.#counts = { done: 0, failed: 0, started: performance.now() };
    this.#problem = null;
    const stop = new AbortController();
    const ended = this.#read({ ...offer.options, signal: stop.signal })
      .catch((error: unknown) => {
        if (!stop.signal.aborted) this.#problem = toRefusal(error);
      })
      .finally(() => {
        this.#running = undefined;
      });
    this.#running = { stop, ended };
  }

  /** Keeps a running job alive during an upload, and if `more` are to come, until the next. */
  async during<T>(upload: () => Promise<T>, more: boolean): Promise<T> {
    if (!this.#running && queueLength(this.#workplace.store) === 0) this.#counts = { done: 0, failed: 0, started: 0 };
    this.#uploads.underWay++;
    try {
      return await upload();
    } finally {
      this.#uploads.underWay--;
      this.#uploads.expectedUntil = more ? performance.now() + NEXT_UPLOAD_MS : 0;
    }
  }

  async stop(): Promise<void> {
    this.#running?.stop.abort();
    await this.#running?.ended;
  }

  async #read(choice: ExtractOptions): Promise<void> {
    const { store, options } = this.#workplace;
    for (let queued = await this.#next(choice); queued.length > 0; queued = await this.#next(choice)) {
      const documents = queued.map((one) => this.#toDocument(one));
      const batch = { command: "extract", inputs: [], documents, wasTried: () => false };
      // Without a model, own fields are left to people.
      const own = choice.method === "rules" ? [] : storedFields(store);
      const fields = own.length > 0 ? own : undefined;
      const settings = { ...options, model: undefined, server: undefined, fields, ...choice };
      for await (const { documentId, result } of runBatch(batch, settings)) {
        store.unsynced(() => dequeue(store, documentId));
        this.#counts.done++;
        this.#counts.failed += Number(result.status === "failed");
      }
    }
  }

  async #next({ signal }: ExtractOptions): Promise<Queued[]> {
    const [{ store }, uploads] = [this.#workplace, this.#uploads];
    while (queueLength(store) === 0 && (uploads.underWay > 0 || performance.now() < uploads.expectedUntil)) {
      await setTimeout(POLL_MS, undefined, { signal });
    }
    return queuedDocuments(store);
  }

  #toDocument({ documentId, error, occurrence, ...source }: Queued): BatchDocument {
    const load: BatchDocument["load"] = async () => {
      const content = contentOf(this.#workplace.store, documentId);
      if (!content) throw new TumordokuError(error ?? `${source.path} is no longer stored. Upload it again.`);
      return content;
    };
    return { source, load, storedAs: documentId };
  }
}
