import { TumordokuError } from "../../errors.js";
import { ParserProcess } from "../../files/child/parser-process.js";
import type { Limits } from "../../files/limits.js";
import { refusal } from "../../files/read-file.js";
import type { Problem } from "../../wording/failures.js";
import type { FormatReader } from "../document.js";
import type { PagesRequest, PdfOutcome, PdfProblem, PictureOutcome } from "./protocol.js";

const COMMON_PROBLEMS = {
  "no-ocr": "needs text recognition (OCR), which does not start. Install tumordoku again",
  scan: "holds no readable text, even with text recognition (OCR), which reads no handwriting. Scan it again at 300 dpi or type it up",
} as const;

export interface PagedFormat {
  script: string;
  /** Each completes "FILE …". */
  problems: Partial<Record<PdfProblem, Problem>> & { damaged: Problem };
  /** Throws a refusal for what can be told without parsing. */
  checkEnvelope(bytes: Buffer, name: string): void;
}

/** The parent's side of a format with pages: PDF and images. */
export function pagedReader({ script, problems, checkEnvelope }: PagedFormat, limits: Limits): FormatReader {
  const parser = new ParserProcess<PagesRequest, PdfOutcome | PictureOutcome>(script, limits);
  const ask = async <Outcome>(request: PagesRequest, name: string): Promise<Exclude<Outcome, { problem: string }>> => {
    const { bytes } = request;
    if (bytes.every((byte) => byte <= 0x20)) throw refusal(name, "is empty. Save or export it again");
    checkEnvelope(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), name);
    const outcome = await parser.parse(request, name);
    if ("problem" in outcome)
      throw refusal(name, { ...COMMON_PROBLEMS, ...problems }[outcome.problem] ?? problems.damaged);
    return outcome as Exclude<Outcome, { problem: string }>;
  };
  return {
    read: (bytes, name) => ask<PdfOutcome>({ bytes }, name),
    renderPage: async (bytes, page, name) => {
      const png = Number.isInteger(page) && page > 0 && (await ask<PictureOutcome>({ bytes, page }, name)).png;
      if (!png) throw new TumordokuError(`${name} has no page ${page}.`);
      return png;
    },
    close: () => parser.stop(),
  };
}
