import { ParserProcess } from "../child/parser-process.js";
import type { FormatReader } from "../document.js";
import type { Limits } from "../limits.js";
import { checkOfficeEnvelope, officeRefusal } from "../office/envelope.js";
import { refusal } from "../read-file.js";
import type { DocxOutcome } from "./protocol.js";

export function docxReader(limits: Limits): FormatReader {
  const parser = new ParserProcess<Uint8Array, DocxOutcome>("docx/child.js", limits);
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
