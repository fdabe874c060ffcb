import type { SectionHints } from "./sections.js";
import { lastFrom } from "./spans.js";

/** UTF-16 offsets into a reading's text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Where a document came from. */
export interface Source {
  /** The table row's id, or else the file's name without its extension. */
  id: string;
  /** As the user gave it, joined with the path below a given folder. */
  path: string;
  /** The line or row of a table, from 1; null for a whole file. */
  row: number | null;
  patient: string | null;
}

/** A document's original bytes. A `snippet` is a table row's text as UTF-8, and is never altered. */
export interface Content {
  format: "pdf" | "docx" | "image" | "text" | "snippet";
  bytes: Uint8Array;
}

export function snippetContent(text: string): Content {
  return { format: "snippet", bytes: Buffer.from(text) };
}

/** A document that has been found. `load` rejects with a `TumordokuError` when it cannot be had. */
export interface Document {
  source: Source;
  load(): Promise<Content>;
}

export interface Page {
  /** In points, as displayed. */
  width: number;
  height: number;
  /** Of a scan: how far its text is turned from upright, in degrees clockwise. Boxes already allow for it. */
  rotation?: number;
}

export interface Line extends Span {
  /** From 1. */
  page: number;
  /** Left, top, width and height in points, from the displayed page's top left corner. */
  box: [number, number, number, number];
}

/** `margin` is what surrounds a letter's body: running headers, footers and sidebars. */
export type SectionKind = "diagnosis" | "family-history" | "other" | "margin";

/** A heading and all that stands under it. The span includes the heading. */
export interface Section extends Span {
  kind: SectionKind;
  heading: Span | null;
}

/** A word that text recognition may have got wrong. */
export interface Doubt extends Span {
  /** From 0 to 100, as Tesseract gives it; 0 after a repair that was a guess. */
  confidence: number;
}

/** Which text comes from text recognition, ours or that of a PDF's hidden layer, and how far it can be trusted. */
export interface Recognition {
  /** From 1. */
  pages: number[];
  /** Pages of which much is doubtful or was passed over. */
  doubtfulPages: number[];
  /** In text order. */
  doubts: Doubt[];
}

/** The immutable text of a document, to which all evidence points. */
export interface Reading {
  text: string;
  /** Empty for formats without a layout, like `lines`. */
  pages: Page[];
  lines: Line[];
  /** In text order, without overlap; together they hold every character but white space. */
  sections: Section[];
  /** Pages, from 1, that show something whose text could not be read. */
  unreadPages: number[];
  /** Absent where all text is typed. */
  ocr?: Recognition;
}

/** What a format's reader makes of a file. The sections are found from it. */
export interface Layout extends Omit<Reading, "sections"> {
  hints?: SectionHints;
}

export interface FormatReader {
  /** Rejects with a `TumordokuError` that calls the document `name`. */
  read(bytes: Uint8Array, name: string): Promise<Layout>;
  /** A page, from 1, as a PNG of what the boxes are measured on. Only formats with pages have this. */
  renderPage?(bytes: Uint8Array, page: number, name: string): Promise<Uint8Array>;
  /** Ends its child process, if it has one. The next `read` starts another. */
  close(): void;
}

/** Text without a layout counts as one page. */
export function pageAt(reading: Pick<Reading, "lines">, offset: number): number {
  return lastFrom(reading.lines, offset)?.page ?? 1;
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}
