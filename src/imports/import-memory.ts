import { systemUser } from "../cases/system-user.js";
import { snippetContent } from "../documents/document.js";
import { DocumentReader } from "../documents/reader.js";
import { readAnnotations } from "../evaluation/annotations.js";
import { findWording } from "../extraction/evidence.js";
import { lessonOfAnnotation } from "../memory/lessons.js";
import { importEntry } from "../memory/stored-entries.js";
import type { Observers } from "../run/options.js";
import { forgottenNote } from "../run/progress.js";
import { admitDocument, occurrenceCounter } from "../store/documents.js";
import { createStore, type StoreOptions } from "../store/open.js";
import { formatCount } from "../wording/units.js";

export interface MemoryImportOptions extends StoreOptions, Omit<Observers, "onProgress"> {
  /** Who vouches for the annotations. Default: the system's user name. */
  reviewer?: string;
  /** Import documents again that `forget` has barred. */
  readmit?: boolean;
}

/** How many documents were new or changed, in the memory already, barred by `forget`, and without text. */
export type MemoryImport = Record<"imported" | "known" | "forgotten" | "empty", number>;

/** This many documents are saved in one transaction. */
const AT_ONCE = 200;
const ROWS_NAMED = 10;

/** Fills the memory from annotated documents. They get no result, so the review page does not list them. */
export async function importMemory(file: string, options: MemoryImportOptions = {}): Promise<MemoryImport> {
  const rows = await readAnnotations(file);
  const by = options.reviewer ?? systemUser();
  const counts = { imported: 0, known: 0, forgotten: 0, empty: 0 };
  const [reader, store, counted] = [new DocumentReader(), createStore(options), occurrenceCounter()];
  const misquoted = rows.filter(({ text, annotation }) =>
    annotation.tumors.some(({ quote }) => quote && !findWording(text, { start: 0, end: text.length }, quote)),
  );
  if (misquoted.length > 0) options.onNote?.(misquotedNote(misquoted.map(({ source }) => source.row)));
  try {
    for (let start = 0; start < rows.length; start += AT_ONCE) {
      options.signal?.throwIfAborted();
      const outcomes = rows.slice(start, start + AT_ONCE).map(async ({ source, text, annotation }) => {
        const [row, content] = [counted(source), snippetContent(text)];
        if (text.trim() === "") return "empty";
        const lesson = lessonOfAnnotation(await reader.read(content, `${file}, row ${source.row},`), annotation);
        return store.soon(() => {
          const admitted = admitDocument(store, row, content, options.readmit);
          return !admitted ? "forgotten" : importEntry(store, admitted.documentId, by, lesson) ? "imported" : "known";
        });
      });
      await Promise.allSettled(outcomes);
      for (const outcome of await Promise.all(outcomes)) counts[outcome]++;
    }
  } finally {
    reader.close();
    store.close();
  }
  if (counts.forgotten > 0) options.onNote?.(forgottenNote(counts.forgotten));
  return counts;
}

function misquotedNote(rows: (number | null)[]): string {
  const named = rows.slice(0, ROWS_NAMED).join(", ") + (rows.length > ROWS_NAMED ? ", …" : "");
  return (
    `In ${formatCount(rows.length, "row")} (${named}) a quote is not in the text, so its wording is not learnt. ` +
    "Copy the quote from the text, and import the file again."
  );
}
