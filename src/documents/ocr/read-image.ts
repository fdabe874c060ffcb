import { refusal } from "../../files/read-file.js";
import { formatBySignature } from "../../files/signatures.js";
import type { PagedFormat } from "../pdf/paged-reader.js";

export const IMAGE: PagedFormat = {
  script: "documents/ocr/child.js",
  checkEnvelope,
  problems: {
    damaged: "is a damaged or cut-off image, or compressed in a rare way. Copy or scan it again",
    blank: "has only blank pages. Scan it again",
  },
};

/** Keeps the decoder's many other formats, such as SVG, from ever seeing a file. */
function checkEnvelope(bytes: Buffer, name: string): void {
  const format = formatBySignature(bytes);
  if (format && /PNG|JPEG|TIFF/.test(format)) return;
  const found = format ? `is ${format}, not an image` : "is not a PNG, JPEG or TIFF image, despite its name";
  throw refusal(name, `${found}. Correct its extension or save it as a PNG`);
}
