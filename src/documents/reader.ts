import { TumordokuError } from "../errors.js";
import { decodeText } from "../files/decode.js";
import type { EncodingOption } from "../files/encodings.js";
import { type Limits, limitsOf, pastLimit } from "../files/limits.js";
import { refusal } from "../files/read-file.js";
import type { Reading } from "../text/reading.js";
import { findSections } from "../text/sections.js";
import type { Content, FormatReader } from "./document.js";
import { docxReader } from "./docx/read-docx.js";
import { flowReaders } from "./flow/read-flow.js";
import { IMAGE } from "./ocr/read-image.js";
import { pagedReader } from "./pdf/paged-reader.js";
import { PDF } from "./pdf/read-pdf.js";
import { readRow } from "./tables/read-row.js";
import { withHeader } from "./with-header.js";

/** Turns bytes into text with pages and sections. Parsers run in child processes, which live until `close`. */
export class DocumentReader {
  readonly #limits: Limits;
  readonly #formats: Record<Content["format"], FormatReader>;

  constructor(options: Partial<Limits> & EncodingOption = {}) {
    this.#limits = limitsOf(options);
    this.#formats = {
      pdf: pagedReader(PDF, this.#limits),
      docx: docxReader(this.#limits),
      ...flowReaders(this.#limits),
      image: pagedReader(IMAGE, this.#limits),
      text: textReader(options.encoding),
      snippet: { read: readRow, close: () => {} },
    };
  }

  /** Rejects with a `TumordokuError` that calls the document `name`. */
  async read({ format, bytes, beside, header }: Content, name: string): Promise<Reading> {
    const { hints, ...layout } = await this.#formats[format].read(bytes, name, beside);
    if (layout.text.length > this.#limits.maxCharacters) throw pastLimit(name, "maxCharacters", this.#limits);
    if (layout.text.trim() === "") throw refusal(name, "is empty. Save or export it again");
    const reading = { ...layout, sections: findSections(layout.text, hints) };
    return header ? withHeader(reading, header) : reading;
  }

  /** A page, from 1, of a PDF or image as a PNG. Scale boxes by the PNG's width over the page's `width`. */
  async renderPage({ format, bytes }: Content, page: number, name: string): Promise<Uint8Array> {
    const { renderPage } = this.#formats[format];
    if (!renderPage) throw new TumordokuError(`${name} has no pages to show. Only PDFs and images have.`);
    return renderPage(bytes, page, name);
  }

  close(): void {
    for (const reader of Object.values(this.#formats)) reader.close();
  }
}

function textReader(encoding: string | undefined): FormatReader {
  return {
    read: async (bytes, name) => ({ text: decodeText(bytes, name, encoding), pages: [], lines: [], unreadPages: [] }),
    close: () => {},
  };
}
