import type { TumordokuError } from "../errors.js";
import { type Beside, type Document, type Source, snippetContent } from "./document.js";

export function snippetDocument(source: Source, text: string, beside?: Beside): Document {
  const isUsed = beside && (beside.texts.length > 0 || beside.date || beside.certainty);
  return { source, load: async () => snippetContent(text, isUsed ? beside : undefined) };
}

/** A placeholder for an unreadable file or row, so that it is reported in order and the batch goes on. */
export function failedDocument(source: Source, error: TumordokuError): Document {
  return { source, load: () => Promise.reject(error) };
}
