import type { Document } from "../documents/document.js";
import { TumordokuError } from "../errors.js";
import { admitDocument, occurrenceCounter } from "../store/documents.js";
import { enqueue } from "../store/queue.js";
import { removeRefusal } from "../store/results.js";
import type { Workplace } from "./workplace.js";

/** Keeps the write lock short for other processes. */
const AT_ONCE = 1000;

/** Stores one file's documents and queues them. `failed` are those among the queued that could not be opened. */
export async function queueDocuments(
  { store, options }: Workplace,
  documents: Document[],
): Promise<Record<"queued" | "forgotten" | "failed", number>> {
  const counts = { queued: 0, forgotten: 0, failed: 0 };
  const table = documents.find(({ source }) => source.row !== null);
  if (table) removeRefusal(store, table.source.path);
  const counted = occurrenceCounter();
  for (let start = 0; start < documents.length; start += AT_ONCE) {
    const loaded = await Promise.all(
      documents.slice(start, start + AT_ONCE).map(({ source, load }) =>
        load().then(
          (content) => ({ source, content, error: null }),
          (error: unknown) => {
            if (error instanceof TumordokuError) return { source, content: null, error: error.message };
            throw error;
          },
        ),
      ),
    );
    store.transaction(() => {
      for (const { source, content, error } of loaded) {
        const admitted = admitDocument(store, counted(source), content, options.readmit);
        if (admitted) enqueue(store, admitted.documentId, source.row, error);
        if (admitted && error) counts.failed++;
        counts[admitted ? "queued" : "forgotten"]++;
      }
    });
  }
  return counts;
}
