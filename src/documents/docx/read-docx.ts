import { ParserProcess } from "../../files/child/parser-process.js";
import type { Limits } from "../../files/limits.js";
import { checkOfficeEnvelope, type OfficeProblem, officeRefusal } from "../../files/office/envelope.js";
import { refusal } from "../../files/read-file.js";
import type { FormatReader, Layout } from "../document.js";

/** `pictured`: the file has no text, only a picture or an embedded file. */
export type DocxOutcome = Layout | { problem: OfficeProblem | "pictured" };

export function docxReader(limits: Limits): FormatReader {
  const parser = new ParserProcess<Uint8Array, DocxOutcome>("documents/docx/child.js", limits);
  return {
    read: async (bytes, name) => {
      checkOfficeEnvelope(bytes, name, "docx");
      const outcome = await parser.parse(bytes, name);
      if (!("problem" in outcome)) return outcome;
      if (outcome.problem !== "pictured") throw officeRefusal(name, "docx", outcome.problem);
      throw refusal(name, "holds a picture or an embedded file in place of text. Open it and save it as a PDF");
    },
    close: () => parser.stop(),
  };
}
