import type { Reading } from "../document.js";
import type { SectionHints } from "../sections.js";

export type PdfProblem = "password" | "damaged" | "blank" | "scan" | "garbled";

export interface PdfLayout extends Omit<Reading, "sections"> {
  hints: SectionHints;
}

/** The child's answer to the bytes of one PDF. It holds no message of pdf.js, which could quote the letter. */
export type PdfOutcome = PdfLayout | { problem: PdfProblem };
