import type { Limits } from "../../files/limits.js";
import { refusal } from "../../files/read-file.js";
import { formatBySignature } from "../../files/signatures.js";
import type { FormatReader } from "../document.js";
import { pagedReader } from "./paged-reader.js";

const PROBLEMS = {
  password: "is password-protected. Save an unlocked copy",
  damaged: "is a damaged PDF. Export it again",
  blank: "has only blank pages. Export it again",
  garbled: "has fonts whose characters cannot be read. Export it again as PDF/A, or print and scan it",
};

export function pdfReader(limits: Limits): FormatReader {
  return pagedReader({ script: "documents/pdf/child.js", problems: PROBLEMS, checkEnvelope }, limits);
}

function checkEnvelope(bytes: Buffer, name: string): void {
  if (!bytes.subarray(0, 1024).includes("%PDF-")) {
    const format = formatBySignature(bytes);
    const found = format ? `is ${format}, not a PDF` : "is not a PDF, despite its name";
    throw refusal(name, `${found}. Correct its extension or save it as a PDF`);
  }
  // pdf.js would salvage what it can of a cut-off file, and drop the rest without a word.
  const end = bytes.lastIndexOf("%%EOF");
  if (end < 0 || bytes.includes(" obj", end)) throw refusal(name, "is cut off before its end. Copy or export it again");
}
