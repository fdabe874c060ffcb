import { lastFrom } from "../../text/spans.js";
import { Unreadable } from "../problems.js";
import { slice, stretchesOf, type WordFile } from "./word-file.js";

/** The codes (`Sprm`) of the properties that are read. */
// biome-ignore format: one group a line
export const CODES = {
  deleted: 0x0800, bold: 0x0835, struck: 0x0837, hidden: 0x083c, doubleStruck: 0x2a53, script: 0x2a48, size: 0x4a43,
  characterStyle: 0x4a30, font: 0x4a4f, symbol: 0x6a09, dataAt: 0x6a03, isFormData: 0x0806,
  inTable: 0x2416, endsRow: 0x2417, depth: 0x6649, endsInnerCell: 0x244b, endsInnerRow: 0x244c, row: 0xd608,
  list: 0x460b, before: 0xa413, after: 0xa414, outlineLevel: 0x2640, moreAt: 0x6646, tabs: 0xc615,
  colour: 0x6870, oldColour: 0x2a42, highlight: 0x2a0c, shading: 0xca71, oldShading: 0x4866,
  paragraphShading: 0xc64d, oldParagraphShading: 0x442d, cellShadings: 0xd612,
};

/** Each operand by its code. */
export type Properties = Map<number, Buffer>;

export interface Formatted {
  /** Offsets in the file. */
  start: number;
  end: number;
  /** Of a paragraph. */
  style: number;
  properties: Properties;
}

const PAGE = 512;
/** By the top three bits of a code. At 0 the operand begins with its length. */
const OPERAND_SIZES = [1, 1, 2, 4, 2, 2, 0, 3];

export function propertiesIn(list: Buffer): Properties {
  const properties: Properties = new Map();
  for (let at = 0; at + 3 <= list.length; ) {
    const code = list.readUInt16LE(at);
    const size = OPERAND_SIZES[code >> 13] || variableSize(code, list.subarray(at + 2));
    properties.set(code, list.subarray(at + 2, at + 2 + size));
    at += 2 + size;
  }
  return properties;
}

function variableSize(code: number, operand: Buffer): number {
  if (code === CODES.row) return operand.readUInt16LE(0) + 1;
  if (code !== CODES.tabs || operand[0] !== 255) return operand.readUInt8(0) + 1;
  const added = 2 + 4 * operand.readUInt8(1);
  return added + 1 + 3 * operand.readUInt8(added);
}

export function numberOf(properties: Properties, code: number): number | undefined {
  const operand = properties.get(code);
  return operand?.length ? operand.readUIntLE(0, Math.min(4, operand.length)) : undefined;
}

/** Finds the formatting at an offset. It throws where there is none, since a sound file formats all of its text. */
export function formatting(file: WordFile, kind: "characters" | "paragraphs"): (offset: number) => Formatted {
  const entrySize = kind === "characters" ? 1 : 13;
  const all = stretchesOf(file.structure(kind), 4).flatMap(({ record }) => {
    const page = slice(file.main, (record.readUInt32LE(0) & 0x3f_ffff) * PAGE, PAGE);
    const entries = stretchesOf(slice(page, 0, 4 + page.readUInt8(PAGE - 1) * (4 + entrySize)), entrySize);
    return entries.map(({ start, end, record }): Formatted => {
      const at = 2 * record.readUInt8(0);
      if (at === 0) return { start, end, style: 0, properties: new Map() };
      if (kind === "paragraphs") return { start, end, ...paragraphAt(page, at, file.data) };
      return { start, end, style: 0, properties: propertiesIn(slice(page, at + 1, page.readUInt8(at))) };
    });
  });
  return (offset) => {
    const found = lastFrom(all, offset);
    if (!found || offset >= found.end) throw new Unreadable("damaged");
    return found;
  };
}

function paragraphAt(page: Buffer, at: number, data: Buffer): Pick<Formatted, "style" | "properties"> {
  const words = page.readUInt8(at);
  const own = words > 0 ? slice(page, at + 1, 2 * words - 1) : slice(page, at + 2, 2 * page.readUInt8(at + 1));
  const properties = propertiesIn(own.subarray(2));
  // The properties of a wide table's row do not fit into the page.
  const more = numberOf(properties, CODES.moreAt);
  const rest = more === undefined ? [] : propertiesIn(slice(data, more + 2, data.readUInt16LE(more)));
  return { style: own.readUInt16LE(0), properties: new Map([...properties, ...rest]) };
}
