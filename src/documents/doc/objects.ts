// What a .doc file keeps outside its text: the values of form fields, and the sizes of pictures.
import { areaOfTwips, UNREAD } from "../flow/flow.js";
import { tick } from "../ticks.js";
import { stretchesOf, type WordFile } from "./word-file.js";

const HEADER = 0x44;
const [CHECK_BOX, LIST] = [1, 2];
const DEFAULT_RESULT = 25;

/** What a check box or a list shows (`FFData`). A field for text has its value in the text. */
export function formValue({ data }: WordFile, dataAt: number): string {
  const bits = data.readUInt16LE(dataAt + HEADER + 4);
  const [kind, result] = [bits & 3, (bits >> 2) & 31];
  if (kind !== CHECK_BOX && kind !== LIST) return "";
  const afterText = (at: number): number => at + 4 + 2 * data.readUInt16LE(at);
  const afterName = afterText(dataAt + HEADER + 10);
  const value = result === DEFAULT_RESULT ? data.readUInt16LE(afterName) : result;
  if (kind === CHECK_BOX) return tick(value === 1);
  let at = afterName + 2;
  // A format, two help texts and two macros stand before the list.
  for (let skipped = 0; skipped < 5; skipped++) at = afterText(at);
  if (value >= data.readUInt16LE(at + 2)) return "";
  at += 6;
  for (let entry = 0; entry < value; entry++) at += 2 + 2 * data.readUInt16LE(at);
  return data.toString("utf16le", at + 2, at + 2 + 2 * data.readUInt16LE(at));
}

/** Of a picture that stands in the line (`PICF`), in cm². */
export function pictureArea({ data }: WordFile, dataAt: number): number {
  if (dataAt + HEADER > data.length) return UNREAD;
  const side = (at: number): number => (data.readInt16LE(dataAt + at) * data.readUInt16LE(dataAt + at + 4)) / 1000;
  return areaOfTwips(side(28), side(30));
}

/** Of each floating shape in the body that is no text box, in cm². */
export function shapeAreas(file: WordFile): number[] {
  const boxes = new Set(stretchesOf(file.structure("textBoxes"), 22).map(({ record }) => record.readUInt32LE(14)));
  return stretchesOf(file.structure("shapes"), 26)
    .filter(({ record }) => !boxes.has(record.readUInt32LE(0)))
    .map(({ record }) =>
      areaOfTwips(record.readInt32LE(12) - record.readInt32LE(4), record.readInt32LE(16) - record.readInt32LE(8)),
    );
}
