import type { Header } from "./header.js";
import type { PartialDate } from "./partial-date.js";
import { countWhile, lastFrom, overlap, type Span } from "./spans.js";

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

export type Certainty = "confirmed" | "suspected" | "excluded";

/** What a table's row states in columns of its own. A value is null where its cell is not understood. */
export interface RowStatements {
  /** From here to its end, the text shows these cells. */
  start: number;
  /** Of the first diagnosis. */
  date?: Span & { value: PartialDate | null };
  certainty?: Span & { value: Certainty | null };
}

/**
 * `text-obscured`: words that matter may be struck out or covered, or may not.
 * `content-unread`: the file holds something beside its pages, such as an attachment.
 */
export type ReadingWarning = "text-obscured" | "content-unread";

/** The immutable text of a document, to which all evidence points. */
export interface Reading {
  text: string;
  /** Only while a letter is analysed, if `text` has spaces in place of options that are not ticked. */
  unaltered?: string;
  /** Empty for formats without a layout, like `lines`. */
  pages: Page[];
  lines: Line[];
  /** In text order, without overlap; together they hold every character but white space. */
  sections: Section[];
  /** Pages, from 1, that show something whose text could not be read. */
  unreadPages: number[];
  row?: RowStatements;
  /** Of a letter that came in a message. From `start` on, the text is the header's dates and not the letter's. */
  header?: Header & { start: number };
  /** Absent where all text is typed. */
  ocr?: Recognition;
  /** Absent where there are none. */
  warnings?: ReadingWarning[];
}

/** Text without a layout counts as one page. */
export function pageAt(reading: Pick<Reading, "lines">, offset: number): number {
  return lastFrom(reading.lines, offset)?.page ?? 1;
}

/** Whether text recognition doubts no word of the span. */
export function isLegible({ ocr }: Pick<Reading, "ocr">, span: Span): boolean {
  const next = ocr?.doubts[countWhile(ocr.doubts, ({ end }) => end <= span.start)];
  return !next || !overlap(next, span);
}
