import { refusal } from "../../files/read-file.js";
import { formatBySignature } from "../../files/signatures.js";
import type { PagedFormat } from "./paged-reader.js";

export const PDF: PagedFormat = {
  script: "documents/pdf/child.js",
  checkEnvelope,
  problems: {
    password: "is password-protected. Save an unlocked copy",
    damaged: "is a damaged PDF. Export it again",
    blank: "has only blank pages. Export it again",
    portfolio: "is a PDF portfolio, whose files are not read. Save each of them on its own",
    xfa: "is an XFA form, whose content is not on its pages. Open it in Adobe Reader and print it as a PDF",
    garbled: "has fonts whose characters cannot be read. Export it again as PDF/A, or print and scan it",
  },
};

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
