import type { Page } from "../../text/reading.js";
import type { Layout } from "../document.js";

export type PdfProblem = "password" | "damaged" | "blank" | "scan" | "garbled" | "no-ocr" | "portfolio" | "xfa";

/** With `page`, it asks for a picture of that page instead of the text. */
export interface PagesRequest {
  bytes: Uint8Array;
  page?: number;
}

/** Pixels per point for a page's picture: 1400 pixels wide, but at most 5600 high. */
export function pictureScale({ width, height }: Page): number {
  return Math.min(1400 / width, 5600 / height);
}

/** The child's answer to the bytes of one PDF. It holds no message of pdf.js, which could quote the letter. */
export type PdfOutcome = Layout | { problem: PdfProblem };

/** `png` is null if the document has no such page. */
export type PictureOutcome = { png: Uint8Array | null } | { problem: PdfProblem };
