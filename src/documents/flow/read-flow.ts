import { ParserProcess } from "../../files/child/parser-process.js";
import type { Limits } from "../../files/limits.js";
import { refusal } from "../../files/read-file.js";
import type { FormatReader, Layout } from "../document.js";
import { PROBLEMS, type ProblemCode } from "../problems.js";

type FlowFormat = "html" | "rtf" | "odt" | "doc";

export interface FlowRequest {
  format: FlowFormat;
  bytes: Uint8Array;
}

/** The four readers share one child process. */
export function flowReaders(limits: Limits): Record<FlowFormat, FormatReader> {
  const parser = new ParserProcess<FlowRequest, Layout | { problem: ProblemCode }>("documents/flow/child.js", limits);
  const readerOf = (format: FlowFormat): FormatReader => ({
    read: async (bytes, name) => {
      const outcome = await parser.parse({ format, bytes }, name);
      if ("problem" in outcome) throw refusal(name, PROBLEMS[outcome.problem]);
      return outcome;
    },
    close: () => parser.stop(),
  });
  return { html: readerOf("html"), rtf: readerOf("rtf"), odt: readerOf("odt"), doc: readerOf("doc") };
}
