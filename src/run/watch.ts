import { findDocuments } from "../documents/find.js";
import { UsageError } from "../errors.js";
import { checkEncoding } from "../files/encodings.js";
import { storedPath } from "../store/documents.js";
import { createStore } from "../store/open.js";
import { rootsOf } from "../store/removal.js";
import { isTaken, markTaken } from "../store/watched-files.js";
import { arrivals, watchedPlaces } from "./arrivals.js";
import type { BatchOptions, WatchOptions } from "./options.js";
import { type BatchResult, runBatch } from "./run-batch.js";
import { Session } from "./session.js";
import { planTurns } from "./turns.js";

/**
 * Reads each file that is or arrives in these folders, and yields "idle" whenever it has caught up. It ends only by
 * rejecting. After a restart it reads the files that it had not finished, and those that failed altogether.
 */
export async function* watchFiles(
  inputs: string[],
  options: BatchOptions & WatchOptions,
): AsyncGenerator<BatchResult | "idle"> {
  if (options.fresh) throw new UsageError("--watch goes on where it stopped, so it cannot be --fresh. Leave one out.");
  checkEncoding(options);
  const roots = await watchedPlaces(inputs);
  // A missing model is reported now, and not when the first letter comes.
  const session = new Session(options);
  await planTurns(session, options).finally(() => session.close());
  const store = createStore(options);
  try {
    options.onNote?.(`Watching ${inputs.join(", ")}. Ctrl-C ends it.`);
    for await (const files of arrivals(roots, (file) => isTaken(store, file), options)) {
      const documents = await findDocuments(files, options);
      const byPath = new Map(
        files.map((file) => [storedPath(file.path), { file, left: 0, hasResult: false, isRead: false }]),
      );
      // The path of a letter in an archive goes on from the archive's.
      const fileOf = (path: string) =>
        rootsOf(storedPath(path))
          .map((root) => byPath.get(root))
          .find(Boolean);
      for (const { source } of documents) {
        const own = fileOf(source.path);
        if (own) own.left++;
      }
      const wasTried = (path: string): boolean => fileOf(path) !== undefined;
      const results =
        documents.length > 0 ? runBatch({ command: "extract", inputs, documents, wasTried }, options) : [];
      for await (const one of results) {
        yield one;
        const own = fileOf(one.result.source);
        if (!own) continue;
        own.hasResult = true;
        own.isRead ||= one.result.status !== "failed";
        if (--own.left === 0 && own.isRead) markTaken(store, own.file);
      }
      // A file that is skipped, or a document that is forgotten, has no result.
      for (const { file, isRead, hasResult } of byPath.values()) if (isRead || !hasResult) markTaken(store, file);
      yield "idle";
    }
  } finally {
    store.close();
  }
}
