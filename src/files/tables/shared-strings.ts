import type { Archive } from "../office/archive.js";
import type { Element } from "../office/xml.js";
import { packer, unpack } from "./packed.js";

/** Shorter texts, such as codes and ids, recur all over a sheet, and are not worth packing. */
const LONG = 100;
/** Long texts are mostly used in their order, by a few columns side by side. */
const OPEN_BLOCKS = 16;

/** The texts of a workbook, which its cells name by number. */
export async function readSharedStrings(
  archive: Archive,
  part: string,
  stringOf: (item: Element) => string,
): Promise<(index: number) => string | undefined> {
  const long = packer<string>();
  const entries: (string | [block: number, index: number])[] = [];
  const take = (item: Element): void => {
    const text = stringOf(item);
    // A copy, since a part of a string keeps the whole chunk of XML in memory.
    entries.push(text.length < LONG ? Buffer.from(text).toString() : long.add(text, text.length));
  };
  await archive.xml(part, new Map([["si", take]]));
  const blocks = long.finish();
  const open = new Map<number, string[]>();
  return (index) => {
    const entry = entries[index];
    if (!Array.isArray(entry)) return entry;
    const [block, at] = entry;
    if (!open.has(block) && open.size === OPEN_BLOCKS) open.clear();
    if (!open.has(block)) open.set(block, unpack(blocks[block] as Uint8Array));
    return open.get(block)?.[at];
  };
}
