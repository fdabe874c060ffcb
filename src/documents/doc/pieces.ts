import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Unreadable } from "../problems.js";
import { slice, stretchesOf, type WordFile } from "./word-file.js";

const [PROPERTIES, PIECES] = [1, 2];
const IS_ONE_BYTE = 0x4000_0000;

export interface WordText {
  text: string;
  /** Where each character lies in the file, by which its formatting is found. */
  offsets: number[];
  /** Word's "fast save" has left changes of format in a list of their own, which is not read. */
  isFastSaved: boolean;
}

/** The characters of all stories, which the file keeps in pieces of one or two bytes a character. */
export function textOf(file: WordFile): WordText {
  const table = file.structure("pieces");
  let at = 0;
  while (table[at] === PROPERTIES) at += 3 + table.readUInt16LE(at + 1);
  if (table[at] !== PIECES) throw new Unreadable("damaged");
  const found: WordText = { text: "", offsets: [], isFastSaved: false };
  for (const { start, end, record } of stretchesOf(slice(table, at + 5, table.readUInt32LE(at + 1)), 8)) {
    const place = record.readUInt32LE(2);
    const [offset, width] = place & IS_ONE_BYTE ? [(place - IS_ONE_BYTE) / 2, 1] : [place, 2];
    if (start !== found.text.length || end < start || end > file.main.length) throw new Unreadable("damaged");
    const bytes = slice(file.main, offset, (end - start) * width);
    // The space keeps the decoder from taking the first characters for a BOM.
    found.text +=
      width === 2
        ? bytes.toString("utf16le")
        : legacyHookDecode(Buffer.concat([Buffer.from(" "), bytes]), "windows-1252").slice(1);
    for (let index = 0; index < end - start; index++) found.offsets.push(offset + index * width);
    found.isFastSaved ||= record.readUInt16LE(6) !== 0;
  }
  // One more paragraph mark follows the last story, unless that is the body.
  const surplus = found.text.length - (file.stories.at(-1)?.end ?? 0);
  if (surplus < 0 || surplus > 1) throw new Unreadable("damaged");
  return found;
}
