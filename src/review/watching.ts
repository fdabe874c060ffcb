import { setTimeout } from "node:timers/promises";
import { findDocuments } from "../documents/find.js";
import { describeDefect, TumordokuError } from "../errors.js";
import type { Place } from "../files/places.js";
import { type Arrival, arrivals } from "../run/arrivals.js";
import { storedPath } from "../store/documents.js";
import { queueLength } from "../store/queue.js";
import { noteSkipped } from "../store/skipped.js";
import { isTaken, markTaken } from "../store/watched-files.js";
import type { ReadingJob } from "./job.js";
import { queueDocuments } from "./queue-documents.js";
import { NO_FORMAT } from "./upload.js";
import type { Workplace } from "./workplace.js";

/** After a fault, such as a full disk. */
const RETRY_MS = 60_000;

/** Queues the files that arrive in the watched folders, and has them read with the model last chosen, until the server closes. */
export async function watchFolders(workplace: Workplace, job: ReadingJob, roots: Place[]): Promise<void> {
  const { store, options, closing } = workplace;
  const read = (): void => {
    const { state, model } = job.status();
    if (state === "idle" && queueLength(store) > 0) job.start(model);
  };
  while (!closing.aborted) {
    try {
      // What was queued before a restart.
      read();
      for await (const files of arrivals(roots, (file) => isTaken(store, file), { ...options, signal: closing })) {
        for (const file of files) {
          closing.throwIfAborted();
          await job.during(() => take(workplace, file), false);
          closing.throwIfAborted();
          read();
        }
      }
    } catch (error) {
      if (closing.aborted) return;
      options.onNote?.(error instanceof TumordokuError ? error.message : describeDefect(error));
      await setTimeout(RETRY_MS, undefined, { signal: closing }).catch(() => {});
    }
  }
}

async function take(workplace: Workplace, file: Arrival): Promise<void> {
  const { store, options } = workplace;
  const onSkippedPart = (path: string): void => noteSkipped(store, storedPath(path), NO_FORMAT);
  const documents = await findDocuments([file], { ...options, onSkippedPart });
  noteSkipped(store, storedPath(file.path), documents.length === 0 ? NO_FORMAT : null);
  const { queued, failed } = await queueDocuments(workplace, documents);
  // A file that could not be opened is tried again after a restart, perhaps with other flags.
  if (failed === 0 || failed < queued) markTaken(store, file);
}
