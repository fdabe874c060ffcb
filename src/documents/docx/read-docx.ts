import type { FormatReader } from "../document.js";
import type { Limits } from "../limits.js";
import { refusal } from "../read-file.js";

export function docxReader(_limits: Limits): FormatReader {
  return {
    read: async (_bytes, name) => {
      throw refusal(name, "is in a format that tumordoku does not read. Save it as .pdf, .txt or .jsonl");
    },
    close: () => {},
  };
}
