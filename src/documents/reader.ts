import { TumordokuError } from "../errors.js";
import { ParserProcess, type ProcessLimits, type ProcessProblem } from "./child/parser-process.js";
import { decodeText } from "./decode.js";
import type { Content, Reading } from "./document.js";
import type { PdfOutcome, PdfProblem } from "./pdf/protocol.js";
import { RETRY } from "./read-file.js";
import { findSections } from "./sections.js";
import { formatBySignature } from "./signatures.js";

const PROBLEMS: Record<PdfProblem | ProcessProblem | "empty" | "truncated", string> = {
  empty: "is empty. Save or export it again",
  truncated: "is cut off before its end. Copy or export it again",
  password: "is password-protected. Save an unlocked copy",
  damaged: "is a damaged PDF. Export it again",
  blank: "has only blank pages. Export it again",
  scan: "holds no readable text; it is probably a scan. Make a searchable PDF of it with text recognition (OCR)",
  garbled: "has fonts whose characters cannot be read. Export it again as PDF/A or apply text recognition (OCR)",
  timeout: "took too long to read. Split it or print it to a new PDF",
  crashed: "stopped the PDF reader, perhaps for lack of memory. Split it or print it to a new PDF",
  unavailable: "was not read, because the PDF reader does not start. Install tumordoku again",
};

/** Turns bytes into text with pages and sections. Holds a child process from the first PDF until `close`. */
export class DocumentReader {
  readonly #pdf: ParserProcess<Uint8Array, PdfOutcome>;

  constructor(limits: Partial<ProcessLimits> = {}) {
    this.#pdf = new ParserProcess("pdf/child.js", limits);
  }

  /** Rejects with a `TumordokuError` that calls the document `name`. */
  async read({ format, bytes }: Content, name: string): Promise<Reading> {
    if (format === "pdf") return this.#readPdf(bytes, name);
    const text =
      format === "text" ? decodeText(bytes, name) : new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    if (text.trim() === "") throw refusal(name, "empty");
    return { text, pages: [], lines: [], sections: findSections(text), unreadPages: [] };
  }

  close(): void {
    this.#pdf.stop();
  }

  async #readPdf(bytes: Uint8Array, name: string): Promise<Reading> {
    checkEnvelope(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), name);
    const outcome = await this.#pdf.parse(bytes);
    if ("problem" in outcome) throw refusal(name, outcome.problem);
    const { hints, ...layout } = outcome;
    return { ...layout, sections: findSections(layout.text, hints) };
  }
}

function checkEnvelope(bytes: Buffer, name: string): void {
  if (bytes.every((byte) => byte <= 0x20)) throw refusal(name, "empty");
  if (!bytes.subarray(0, 1024).includes("%PDF-")) {
    const format = formatBySignature(bytes);
    const found = format ? `is ${format}, not a PDF` : "is not a PDF, despite its name";
    throw new TumordokuError(`${name} ${found}. Correct its extension or save it as a PDF, ${RETRY}`);
  }
  // pdf.js would salvage what it can of a cut-off file, and drop the rest without a word.
  const end = bytes.lastIndexOf("%%EOF");
  if (end < 0 || bytes.includes(" obj", end)) throw refusal(name, "truncated");
}

function refusal(name: string, problem: keyof typeof PROBLEMS): TumordokuError {
  return new TumordokuError(`${name} ${PROBLEMS[problem]}, ${RETRY}`);
}
