import type { Header } from "../text/header.js";
import type { Reading, ReadingWarning } from "../text/reading.js";
import type { SectionHints } from "../text/sections.js";

/** Where a document came from. */
export interface Source {
  /** The table row's id, or else the file's name without its extension. */
  id: string;
  /** As the user gave it, joined with the path below a given folder, and with that within an archive or a message. */
  path: string;
  /** The line or row of a table, from 1; null for a whole file. */
  row: number | null;
  patient: string | null;
  /** The row's place in its table, where its id is a cell merged from above. Version 0.1.0 stored it under this id. */
  formerId?: string;
}

/** A table's cell as it is written, with its column's header. */
export interface HeadedCell {
  heading: string;
  text: string;
}

/** The cells of a row that are read beside its text. They are there, if empty, wherever the table has such a column. */
export interface Beside {
  /** The header of the text itself, where it would be misread without. */
  heading?: string;
  texts: HeadedCell[];
  /** Of the first diagnosis. */
  date?: HeadedCell;
  certainty?: HeadedCell;
}

/** A document's original bytes. A `snippet` is a table row's text as UTF-8, and is never altered. */
export interface Content {
  format: "pdf" | "docx" | "doc" | "odt" | "rtf" | "html" | "image" | "text" | "snippet";
  bytes: Uint8Array;
  beside?: Beside;
  /** Of a letter that came in a message. */
  header?: Header | undefined;
  revision?: Revision | undefined;
}

/** Which version of which letter a message holds. */
export interface Revision {
  /** The same for all versions that the sender keeps under one number. */
  id: string;
  /** The `id` of a letter whose place it takes. */
  replaces: string | null;
  /** A time or a version's number: the higher, the later. */
  order: number | null;
  /** Which of the letter's documents this is, from 0, and how many the version has. A cancellation has none. */
  part: number;
  parts: number;
}

export function snippetContent(text: string, beside?: Beside): Content {
  return { format: "snippet", bytes: Buffer.from(text), ...(beside && { beside }) };
}

/** A document that has been found. `load` rejects with a `TumordokuError` if it cannot be read. */
export interface Document {
  source: Source;
  load(): Promise<Content>;
}

/** What a format's reader makes of a file. The sections are found from it. */
export interface Layout extends Omit<Reading, "sections"> {
  hints?: SectionHints;
}

/** A layout's `warnings`: those that hold, or no such key. */
export function readingWarnings(holds: Partial<Record<ReadingWarning, boolean>>): Pick<Layout, "warnings"> {
  const warnings = (Object.keys(holds) as ReadingWarning[]).filter((warning) => holds[warning]);
  return warnings.length > 0 ? { warnings } : {};
}

export interface FormatReader {
  /** Rejects with a `TumordokuError` that calls the document `name`. */
  read(bytes: Uint8Array, name: string, beside?: Beside): Promise<Layout>;
  /** A page, from 1, as a PNG that the text's boxes can be drawn on. Only formats with pages have this. */
  renderPage?(bytes: Uint8Array, page: number, name: string): Promise<Uint8Array>;
  /** Ends its child process, if it has one. The next `read` starts another. */
  close(): void;
}
