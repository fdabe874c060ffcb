import { posix } from "node:path";
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise } from "yauzl";
import { LimitPassed } from "../child/serve.js";
import type { Limits } from "../limits.js";
import { childrenOf, type Element, parseXml, type Takers } from "./xml.js";

export interface Relation {
  id: string;
  /** The last word of its type, such as `styles`. */
  kind: string;
  part: string;
}

/** The parts of a ZIP archive, such as a DOCX or XLSX file. Each call rejects when what it needs is missing or damaged. */
export interface Archive {
  /** The part with the document or workbook. Undefined in a ZIP archive of another kind. */
  main: string | undefined;
  parts: string[];
  chunks(part: string): AsyncIterable<Buffer>;
  xml(part: string, takers?: Takers): Promise<Element>;
  relations(part: string): Promise<Relation[]>;
}

/** Call it in a child process. Throws `LimitPassed` if the declared or the real unpacked size is too large. */
export async function openArchive(bytes: Uint8Array, limits: Limits): Promise<Archive> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const zip = await fromBufferPromise(buffer, { lazyEntries: true, validateEntrySizes: false });
  const entries = new Map<string, Entry>();
  const [claim, unpack] = [budget(limits), budget(limits)];
  for await (const entry of zip.eachEntry()) {
    claim(entry.uncompressedSize);
    entries.set(entry.fileName.toLowerCase(), entry);
  }

  async function* chunks(part: string): AsyncGenerator<Buffer> {
    const entry = entries.get(part.toLowerCase());
    if (!entry) throw new Error("A part is missing.");
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      unpack(chunk.length);
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("A part fails its checksum.");
  }
  const xml: Archive["xml"] = (part, takers) => parseXml(chunks(part), takers);
  const relations: Archive["relations"] = async (part) => {
    const folder = posix.dirname(part);
    const list = posix.join(folder, "_rels", `${posix.basename(part)}.rels`);
    if (!entries.has(list.toLowerCase())) return [];
    return childrenOf(await xml(list), "Relationship").map(({ attributes: { Id = "", Type = "", Target = "" } }) => ({
      id: Id,
      kind: posix.basename(Type),
      part: Target.startsWith("/") ? Target.slice(1) : posix.join(folder, Target),
    }));
  };
  const main = (await relations("")).find(({ kind }) => kind === "officeDocument")?.part;
  return { main, parts: Array.from(entries.values(), ({ fileName }) => fileName), chunks, xml, relations };
}

function budget({ maxUnpackedMb }: Limits): (bytes: number) => void {
  let left = maxUnpackedMb * 2 ** 20;
  return (bytes) => {
    left -= bytes;
    if (left < 0) throw new LimitPassed("maxUnpackedMb");
  };
}
