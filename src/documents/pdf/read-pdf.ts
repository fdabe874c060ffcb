import { ParserProcess } from "../child/parser-process.js";
import type { FormatReader } from "../document.js";
import type { Limits } from "../limits.js";
import { refusal } from "../read-file.js";
import { formatBySignature } from "../signatures.js";
import type { PdfOutcome, PdfProblem } from "./protocol.js";

const PROBLEMS: Record<PdfProblem, string> = {
  password: "is password-protected. Save an unlocked copy",
  damaged: "is a damaged PDF. Export it again",
  blank: "has only blank pages. Export it again",
  scan: "holds no readable text; it is probably a scan. Make a searchable PDF of it with text recognition (OCR)",
  garbled: "has fonts whose characters cannot be read. Export it again as PDF/A or apply text recognition (OCR)",
};

export function pdfReader(limits: Limits): FormatReader {
  const parser = new ParserProcess<Uint8Array, PdfOutcome>("pdf/child.js", limits);
  return {
    read: async (bytes, name) => {
      checkEnvelope(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), name);
      const outcome = await parser.parse(bytes, name);
      if ("problem" in outcome) throw refusal(name, PROBLEMS[outcome.problem]);
      return outcome;
    },
    close: () => parser.stop(),
  };
}

function checkEnvelope(bytes: Buffer, name: string): void {
  if (bytes.every((byte) => byte <= 0x20)) throw refusal(name, "is empty. Save or export it again");
  if (!bytes.subarray(0, 1024).includes("%PDF-")) {
    const format = formatBySignature(bytes);
    const found = format ? `is ${format}, not a PDF` : "is not a PDF, despite its name";
    throw refusal(name, `${found}. Correct its extension or save it as a PDF`);
  }
  // pdf.js would salvage what it can of a cut-off file, and drop the rest without a word.
  const end = bytes.lastIndexOf("%%EOF");
  if (end < 0 || bytes.includes(" obj", end)) throw refusal(name, "is cut off before its end. Copy or export it again");
}
