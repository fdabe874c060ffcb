// The streams of a Word 97–2003 file. Names and offsets are those of Microsoft's specification [MS-DOC].
import CFB from "cfb";
import { openCompoundFile } from "../../files/office/compound-file.js";
import { Unreadable } from "../problems.js";

/** The index in the File Information Block of each structure that is read. */
const STRUCTURES = {
  styles: 1,
  characters: 12,
  paragraphs: 13,
  fonts: 15,
  pieces: 33,
  shapes: 40,
  headerShapes: 41,
  textBoxes: 56,
};
/** The texts that follow each other in the file, and where the File Information Block has their lengths. */
const STORIES = {
  body: 0x4c,
  footnotes: 0x50,
  headers: 0x54,
  comments: 0x5c,
  endnotes: 0x60,
  boxes: 0x64,
  headerBoxes: 0x68,
};
const [WORD_97, WORD_6] = [0xa5ec, 0xa5dc];
const FIRST_VERSION = 0xc0;
const [IS_ENCRYPTED, USES_TABLE_1] = [0x100, 0x200];

export type StoryName = keyof typeof STORIES;

export interface WordFile {
  main: Buffer;
  /** Pictures and form fields. */
  data: Buffer;
  structure(name: keyof typeof STRUCTURES): Buffer;
  /** In characters. */
  stories: { name: StoryName; start: number; end: number }[];
}

export function openWordFile(bytes: Uint8Array): WordFile {
  const container = openCompoundFile(bytes);
  const stream = (name: string): Buffer | undefined => {
    const content = CFB.find(container, `/${name}`)?.content;
    return content && Buffer.from(content);
  };
  const main = stream("WordDocument");
  if (!main) throw new Unreadable(stream("EncryptedPackage") ? "locked" : "misnamed");
  const kind = main.readUInt16LE(0);
  if (kind === WORD_6 || main.readUInt16LE(2) < FIRST_VERSION) throw new Unreadable("outdated");
  const flags = main.readUInt16LE(0x0a);
  if (flags & IS_ENCRYPTED) throw new Unreadable("locked");
  const table = stream(flags & USES_TABLE_1 ? "1Table" : "0Table");
  if (kind !== WORD_97 || !table) throw new Unreadable("damaged");
  let end = 0;
  return {
    main,
    data: stream("Data") ?? Buffer.alloc(0),
    structure: (name) => {
      const at = 0x9a + 8 * STRUCTURES[name];
      return slice(table, main.readUInt32LE(at), main.readUInt32LE(at + 4));
    },
    stories: Object.entries(STORIES).map(([name, at]) => {
      const start = end;
      end += main.readUInt32LE(at);
      return { name: name as StoryName, start, end };
    }),
  };
}

/** Unlike `subarray`, it throws where the bytes are not all there. */
export function slice(bytes: Buffer, start: number, length: number): Buffer {
  if (length > 0 && start + length > bytes.length) throw new Unreadable("damaged");
  return bytes.subarray(start, start + length);
}

/** A `Plc`: positions, followed by one record for each stretch between two of them. */
export function stretchesOf(list: Buffer, recordSize: number): { start: number; end: number; record: Buffer }[] {
  const count = Math.max(0, Math.floor((list.length - 4) / (4 + recordSize)));
  return Array.from({ length: count }, (_, index) => ({
    start: list.readUInt32LE(4 * index),
    end: list.readUInt32LE(4 * index + 4),
    record: slice(list, 4 * (count + 1) + recordSize * index, recordSize),
  }));
}
