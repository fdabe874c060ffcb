import type { FormatReader } from "../document.js";
import type { Limits } from "../limits.js";
import { refusal } from "../read-file.js";

export function imageReader(_limits: Limits): FormatReader {
  return {
    read: async (_bytes, name) => {
      throw refusal(
        name,
        "is in a format that tumordoku does not read. Make a searchable PDF of it with text recognition (OCR)",
      );
    },
    close: () => {},
  };
}
