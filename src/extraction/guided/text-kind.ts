import { oncePer } from "../../text/remember.js";
import type { Letter } from "../letter.js";

/** The type of a document. A plain letter is `prose` or a `list`, since the two readers err differently on these. */
export type TextKind = "list" | "prose" | "pathology" | "operation" | "board" | "imaging";

/** German sentences have more words in lower case than this. A list of diagnoses is mostly nouns. */
const PROSE_SHARE = 0.4;
/** The same for one paragraph, since dictation leaves out verbs and articles. */
const DICTATED_SHARE = 0.25;

export const kindOf = oncePer((letter: Letter): TextKind => {
  if (letter.type !== "letter") return letter.type;
  const words = letter.reading.text.match(/\p{L}{2,}/gu) ?? [];
  const share = letter.reading.text.trim().includes("\n") ? PROSE_SHARE : DICTATED_SHARE;
  return words.filter((word) => /^\p{Ll}+$/u.test(word)).length >= share * words.length ? "prose" : "list";
});
