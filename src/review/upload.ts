import { documentsInBytes } from "../documents/find.js";
import { UPLOADS } from "../store/documents.js";
import { noteSkipped } from "../store/skipped.js";
import type { Upload } from "./api.js";
import { queueDocuments } from "./queue-documents.js";
import type { TableChoice } from "./table-choice.js";
import type { Workplace } from "./workplace.js";

export const NO_FORMAT = "Kein Format für Briefe.";
const HIDDEN = "Versteckte Datei oder Systemdatei.";

/** Stores a file's documents and queues them. Its name is only ever a label: nothing is written to disk under it. */
export async function receiveUpload(
  workplace: Workplace,
  name: string,
  bytes: Uint8Array,
  choice: TableChoice,
): Promise<Upload> {
  const { store, options } = workplace;
  const documents = await documentsInBytes(UPLOADS + name.replace(/^\/+/, ""), bytes, {
    ...options,
    ...choice,
    onNote: undefined,
    onSkippedPart: (path) => noteSkipped(store, path.slice(UPLOADS.length), NO_FORMAT),
  });
  const skipped = documents === "skipped" ? NO_FORMAT : documents.length === 0 ? HIDDEN : null;
  noteSkipped(store, name, skipped);
  const { queued, forgotten } = await queueDocuments(workplace, documents === "skipped" ? [] : documents);
  return { queued, forgotten, skipped };
}
