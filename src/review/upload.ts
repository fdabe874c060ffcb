import { documentsInBytes } from "../documents/find.js";
import { TumordokuError } from "../errors.js";
import { admitDocument, occurrenceCounter, UPLOADS } from "../store/documents.js";
import { enqueue } from "../store/queue.js";
import { noteSkipped } from "../store/skipped.js";
import type { Upload } from "./api.js";
import type { Workplace } from "./workplace.js";

/** Keeps the write lock short for other processes. */
const AT_ONCE = 1000;
const NO_FORMAT = "Kein Format für Briefe.";

const HIDDEN = "Versteckte Datei oder Systemdatei.";

/** Stores a file's documents and queues them. Its name is only ever a label: nothing is written to disk under it. */
export async function receiveUpload({ store, options }: Workplace, name: string, bytes: Uint8Array): Promise<Upload> {
  const documents = await documentsInBytes(UPLOADS + name.replace(/^\/+/, ""), bytes, {
    ...options,
    onNote: undefined,
    onSkippedPart: (path) => noteSkipped(store, path.slice(UPLOADS.length), NO_FORMAT),
  });
  const skipped = documents === "skipped" ? NO_FORMAT : documents.length === 0 ? HIDDEN : null;
  noteSkipped(store, name, skipped);
  const upload = { queued: 0, forgotten: 0, skipped };
  if (documents === "skipped") return upload;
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
        upload[admitted ? "queued" : "forgotten"]++;
      }
    });
  }
  return upload;
}
