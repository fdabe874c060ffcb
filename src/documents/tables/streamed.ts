import { setImmediate } from "node:timers/promises";
import type { Content, Document } from "../document.js";

/** After so many rows, a Ctrl-C or a request to the review page gets its turn. */
const ROWS_AT_ONCE = 1000;

/**
 * Lists a table's documents without keeping their texts. `read` goes through the table: once now, and once more as the
 * documents are loaded. Loading one that has been passed starts it again.
 */
export async function streamed(read: () => Iterator<Document, void>): Promise<Document[]> {
  const documents: Document[] = [];
  let pass: { rows: Iterator<Document, void>; next: number } | undefined;
  let fault: { error: unknown } | undefined;
  const load = async (index: number): Promise<Content> => {
    if (fault) throw fault.error;
    if (!pass || pass.next > index) pass = { rows: read(), next: 0 };
    let document: Document | undefined;
    try {
      for (; pass.next <= index; pass.next++) document = pass.rows.next().value ?? undefined;
    } catch (error) {
      // The file has changed or gone, so the rows that are left fail too.
      fault = { error };
      throw error;
    }
    if (index === documents.length - 1) pass = undefined;
    return (document as Document).load();
  };
  for (const { source } of { [Symbol.iterator]: read }) {
    const index = documents.length;
    const { id, patient } = source;
    documents.push({ source: { ...source, id: copy(id), patient: patient && copy(patient) }, load: () => load(index) });
    if (documents.length % ROWS_AT_ONCE === 0) await setImmediate();
  }
  return documents;
}

/** A part of a string keeps the whole in memory, which here is a chunk of the file. */
function copy(part: string): string {
  return Buffer.from(part, "utf16le").toString("utf16le");
}
