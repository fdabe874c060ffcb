import { decodeSnippet } from "../../files/decode.js";
import { refusal } from "../../files/read-file.js";
import type { RowStatements } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import type { Beside, HeadedCell, Layout } from "../document.js";
import { readCertainty } from "./certainty-cell.js";
import { readDate } from "./date-cell.js";
import { shownText } from "./markup.js";

/** A row as one text: its text cells, each under its header if there are several, and a line each for date and certainty. */
export async function readRow(bytes: Uint8Array, name: string, beside?: Beside): Promise<Layout> {
  const shown = async (cell: Uint8Array): Promise<string> => {
    const text = await shownText(decodeSnippet(cell, name));
    if (text !== null) return text;
    throw refusal(name, "has HTML or RTF that is cut off, or that holds a picture. Export it as plain text");
  };
  let text = await shown(bytes);
  if (beside?.heading && text.trim() !== "") text = `${beside.heading}:\n${text}`;
  for (const cell of beside?.texts ?? []) {
    const further = await shown(Buffer.from(cell.text));
    if (further.trim() !== "") text += `\n\n${cell.heading}:\n${further}`;
  }
  const layout = { text, pages: [], lines: [], unreadPages: [] };
  const { date, certainty } = beside ?? {};
  if (text.trim() === "" || !(date?.text || certainty?.text)) return layout;

  const row: RowStatements = { start: text.length };
  const append = (cell: HeadedCell): Span => {
    text += `${text.length === row.start ? "\n" : ""}\n${cell.heading}: ${cell.text}`;
    return { start: text.length - cell.text.length, end: text.length };
  };
  if (date?.text) row.date = { ...append(date), value: readDate(date.text) ?? null };
  if (certainty?.text) row.certainty = { ...append(certainty), value: readCertainty(certainty) ?? null };
  return { ...layout, text, row };
}
