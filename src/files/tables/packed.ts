// A workbook's texts are needed in any order, and may not go to a temporary file. So they are kept compressed.
import { deserialize, serialize } from "node:v8";
import { deflateRawSync, inflateRawSync } from "node:zlib";

/** A list in compressed blocks. */
export type Packed = Uint8Array[];

/** In characters. */
const BLOCK = 2 ** 16;

export interface Packer<Item> {
  /** `size` is about how many characters the item has. Gives its place. */
  add(item: Item, size: number): [block: number, index: number];
  finish(): Packed;
}

export function packer<Item>(): Packer<Item> {
  const blocks: Packed = [];
  let [items, filled]: [Item[], number] = [[], 0];
  const finish = (): Packed => {
    // The copy frees zlib's larger buffer.
    if (items.length > 0) blocks.push(Uint8Array.from(deflateRawSync(serialize(items), { level: 1 })));
    [items, filled] = [[], 0];
    return blocks;
  };
  const add: Packer<Item>["add"] = (item, size) => {
    if (filled > BLOCK) finish();
    filled += size;
    return [blocks.length, items.push(item) - 1];
  };
  return { add, finish };
}

export function unpack<Item>(block: Uint8Array): Item[] {
  return deserialize(inflateRawSync(block));
}
