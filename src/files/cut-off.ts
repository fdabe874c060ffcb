import { open } from "node:fs/promises";

/** How a format begins, and what stands near the end of every whole file of it. */
const ENDINGS: [beginning: RegExp, ending: RegExp][] = [
  [/^%PDF-/, /%%EOF.{0,1024}$/s],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the marks of a ZIP archive, and so of an Office file
  [/^PK\x03\x04/, /PK\x05\x06/],
  [/^\x89PNG/, /IEND/],
  [/^\xff\xd8\xff/, /\xff\xd9/],
  [/^\{\\rtf/, /\}\W{0,8}$/],
  [/^(?:\xef\xbb\xbf)?<(?:\?xml|!doctype html|html)/i, /<\/[\w:-]+>\s{0,8}$/],
];
const TAIL = 4096;

/** Whether the file is empty, or lacks the ending of its format. Plain text has none, and so never counts as cut off. */
export async function isCutOff(location: string | Buffer): Promise<boolean> {
  const file = await open(location);
  try {
    const { size } = await file.stat();
    const read = async (position: number, length: number): Promise<string> => {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
      return buffer.toString("latin1", 0, bytesRead);
    };
    const beginning = await read(0, 32);
    const ending = ENDINGS.find(([start]) => start.test(beginning))?.[1];
    return size === 0 || (ending !== undefined && !ending.test(await read(Math.max(0, size - TAIL), TAIL)));
  } finally {
    await file.close();
  }
}
