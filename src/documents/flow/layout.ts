import { mayNameTumor } from "../../text/headings.js";
import { type Layout, readingWarnings } from "../document.js";
import { isLetterhead, isSidebar } from "../docx/blocks.js";
import { compose, type Line } from "../docx/compose.js";
import { withdrawBlankType } from "./blank-type.js";
import type { Flow } from "./flow.js";
import { linesOf } from "./lines.js";

/** In cm². A tenth of an A4 page is more than a logo or a signature, and enough for a list of diagnoses. */
export const LARGE_PICTURE = 62;
/** In a file with almost no text, even a picture of this size may be the letter. */
const SMALL_PICTURE = 15;
const LITTLE_TEXT = 250;

/** The text is laid out like that of a Word file. */
export function layoutOf(flow: Flow): Layout {
  const isObscured = [withdrawBlankType(flow), ...flow.obscured].some(mayNameTumor);
  const body = linesOf(flow.body);
  // Margins are not searched for tumors, so what could be a diagnosis joins the body.
  const [kept, around]: [Line[][], Line[][]] = [[], []];
  for (const box of flow.boxes.map(linesOf)) (isSidebar(box) ? around : kept).push(box);
  for (const note of flow.notes.map(linesOf)) (note.some(({ text }) => mayNameTumor(text)) ? kept : around).push(note);
  const isClinical = ({ text }: Line): boolean => mayNameTumor(text) && !isLetterhead(text);
  for (const margin of flow.margins.map(linesOf)) {
    kept.push(margin.filter(isClinical));
    around.push(margin.filter((line) => !isClinical(line)));
  }
  const characters = [body, ...kept].flat().reduce((sum, { text }) => sum + text.length, 0);
  const isUnread = flow.pictures.some((area) => area > (characters < LITTLE_TEXT ? SMALL_PICTURE : LARGE_PICTURE));
  // A letterhead alone is an empty letter, not a letter without a tumor.
  const composed = compose(body, kept, characters === 0 ? [] : around);
  return {
    ...composed,
    pages: [],
    lines: [],
    unreadPages: isUnread ? [1] : [],
    ...readingWarnings({ "text-obscured": isObscured }),
  };
}

/** Only the text, as for a table's cell. Null if the markup is damaged, or holds something that cannot be read. */
export function plainText(read: () => Flow): string | null {
  try {
    const flow = read();
    return flow.pictures.some((area) => area > LARGE_PICTURE) ? null : layoutOf(flow).text;
  } catch {
    return null;
  }
}
