import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from "yauzl";
import type { Part, Unpacking } from "../containers/part.js";
import { problemOf, Unreadable } from "../problems.js";

const [STORED, DEFLATED] = [0, 8];
const NAME_IS_UTF8 = 0x800;

/** The entries, sorted by name as a folder's are. One that is damaged or locked fails alone. Nothing is written to disk. */
export async function unpackZip(bytes: Uint8Array, { spend }: Unpacking): Promise<Part[]> {
  const options = { lazyEntries: true, decodeStrings: false };
  const zip = await fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), options);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    // The library stops an entry that outgrows the size that it declares.
    spend(entry.uncompressedSize);
    entries.push(entry);
  }
  // A lower count at the file's end would hide entries.
  if (hasMoreEntries(bytes, entries.at(-1))) throw new Unreadable("damaged");
  const parts: Part[] = [];
  for (const entry of entries) {
    const name = nameOf(entry);
    if (name.endsWith("/") && entry.uncompressedSize === 0) continue;
    try {
      parts.push({ name, bytes: await contentOf(zip, entry) });
    } catch (error) {
      parts.push({ name, problem: problemOf(error) });
    }
  }
  return parts.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
}

/** Whether another record follows the last one in the archive's directory. */
function hasMoreEntries(bytes: Uint8Array, last: Entry | undefined): boolean {
  if (!last) return bytes[2] !== 5;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const record = buffer.lastIndexOf("PK\x01\x02", undefined, "latin1");
  return !buffer.subarray(record + 46, record + 46 + last.fileNameLength).equals(last.fileNameRaw);
}

/** macOS and Linux write UTF-8 without saying so, and Windows the code page of DOS. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  return getFileNameLowLevel(
    isUtf8(fileNameRaw) ? NAME_IS_UTF8 : generalPurposeBitFlag,
    fileNameRaw,
    extraFields,
    false,
  );
}

async function contentOf(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Unreadable("locked");
  if (![STORED, DEFLATED].includes(entry.compressionMethod)) throw new Unreadable("compression");
  const content = await buffer(await zip.openReadStreamPromise(entry));
  // Names have no checksum, but each is written twice.
  const { fileName } = await zip.readLocalFileHeaderPromise(entry);
  if (crc32(content) !== entry.crc32 || !fileName.equals(entry.fileNameRaw)) throw new Unreadable("damaged");
  return content;
}
