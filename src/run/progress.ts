import type { Outcome } from "../fields/result.js";
import { removeOutdatedFailures } from "../store/results.js";
import { finishRun } from "../store/runs.js";
import { formatCount } from "../wording/units.js";
import type { Observers, Progress } from "./options.js";
import type { Work } from "./process-document.js";

interface Counted {
  documentId: number;
  patient: string | null;
  outcome: Outcome;
  reused: boolean;
}

/** Reports a batch's progress, and finishes its run with the last document. */
export class BatchProgress {
  readonly #work: Pick<Work, "store" | "run" | "findPatient">;
  readonly #observers: Observers;
  readonly #progress: Progress;
  readonly #failures = new Set<number>();
  #forgotten = 0;
  #withoutPatient = 0;

  constructor(work: Pick<Work, "store" | "run" | "findPatient">, total: number, observers: Observers) {
    this.#work = work;
    this.#observers = observers;
    this.#progress = { run: work.run.id, done: 0, total, reused: 0 };
    observers.onProgress?.({ ...this.#progress });
  }

  get isComplete(): boolean {
    return this.#progress.done === this.#progress.total;
  }

  /** Null for a forgotten document. */
  count(document: Counted | null): void {
    this.#progress.done++;
    if (!document) this.#forgotten++;
    if (!document || document.reused) this.#progress.reused++;
    if (document?.patient === null) this.#withoutPatient++;
    if (document?.outcome.status === "failed") this.#failures.add(document.documentId);
    if (this.isComplete) this.#finish();
    this.#observers.onProgress?.({ ...this.#progress });
  }

  #finish(): void {
    const { store, run, findPatient } = this.#work;
    removeOutdatedFailures(store, run, this.#failures);
    finishRun(store, run);
    if (this.#forgotten > 0) this.#observers.onNote?.(forgottenNote(this.#forgotten));
    if (findPatient && this.#withoutPatient > 0) {
      const documents = formatCount(this.#withoutPatient, "document");
      this.#observers.onNote?.(`The patterns found no patient, or several, in ${documents}.`);
    }
  }
}

export function forgottenNote(count: number): string {
  return `Passed over ${formatCount(count, "forgotten document")}. --readmit reads such documents again.`;
}
