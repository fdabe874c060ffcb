import { inflateRawSync, inflateSync } from "node:zlib";
import { errorCode } from "../../errors.js";

interface Stream {
  /** The first of the stream's filters. */
  filter: string | undefined;
  data: Buffer;
}

/** Longer streams are not checked: they are images, where damage is visible anyway. */
const MAX_CHECKED = { maxOutputLength: 32 * 2 ** 20 };
const FILTER = /\/Filter(?=[\s[/])\s{0,9}\[?\s{0,9}(?:\/(\w+))?/;

/**
 * A copy of the file with the header of each damaged stream erased. pdf.js ignores checksums, but warns of a missing
 * header on each page that uses the stream. Throws for damage that cannot be exposed in this way.
 */
export function withDamageExposed(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(bytes);
  const file = Buffer.from(copy.buffer);
  // The streams of an encrypted file cannot be checked from outside.
  if (file.includes("/Encrypt")) return copy;
  const streams = [...streamsOf(file)];
  const dataOf = (filter?: string): Buffer[] =>
    streams.filter((stream) => stream.filter === filter && stream.data.length > 8).map(({ data }) => data);

  if (dataOf(undefined).some((data) => data[0] === 0x78 && faultOf(inflateSync, data) === null))
    throw new Error("A deflated stream has lost its filter.");
  for (const data of dataOf("JBIG2Decode")) if (isCutOffJbig2(data)) data.fill(0);

  const deflated = dataOf("FlateDecode");
  const failing = deflated.filter((data) => faultOf(inflateSync, data) !== null);
  // Some producers write no checksum or get every one wrong, and their data is sound.
  const hasChecksums = deflated.length === 1 || failing.length < deflated.length;
  for (const data of failing) {
    const inData = faultOf(inflateRawSync, data.subarray(2));
    const isWrong = inData !== null || faultOf(inflateSync, data) === "Z_DATA_ERROR";
    if (inData === "Z_DATA_ERROR" || (hasChecksums && isWrong)) data[0] = 0;
  }
  return copy;
}

function* streamsOf(file: Buffer): Generator<Stream> {
  for (let from = 0; ; ) {
    const end = file.indexOf("endstream", from);
    if (end < 0) return;
    const keyword = file.indexOf("stream", from);
    if (keyword > end && file.subarray(from, end).includes("/Length")) throw new Error("A stream has lost its start.");
    const before = file.toString("latin1", Math.max(from, keyword - 4096), keyword);
    const lineEnd = /^ ?(?:\r\n|\r|\n)/.exec(file.toString("latin1", keyword + 6, keyword + 9))?.[0];
    const dictionary = before.slice(before.lastIndexOf(" obj") + 1);
    const filter = FILTER.exec(dictionary);
    if (lineEnd && keyword < end && before.includes(" obj"))
      yield { filter: filter ? (filter[1] ?? "") : undefined, data: file.subarray(keyword + 6 + lineEnd.length, end) };
    from = end + "endstream".length;
  }
}

function faultOf(inflate: typeof inflateSync, data: Buffer): string | null {
  try {
    inflate(data, MAX_CHECKED);
    return null;
  } catch (error) {
    const code = errorCode(error);
    return code?.startsWith("Z_") ? code : null;
  }
}

/** The decoder would leave the missing part white. Follows the segment headers of ITU-T T.88, section 7.2. */
function isCutOffJbig2(data: Buffer): boolean {
  let at = 0;
  while (at + 11 <= data.length) {
    const [number, flags, short] = [data.readUInt32BE(at), data.readUInt8(at + 4), data.readUInt8(at + 5) >> 5];
    const referred = short < 7 ? short : data.readUInt32BE(at + 5) & 0x1fffffff;
    at += 5 + (short < 7 ? 1 : 4 + Math.ceil((referred + 1) / 8));
    at += referred * (number <= 256 ? 1 : number <= 65536 ? 2 : 4) + (flags & 0x40 ? 4 : 1);
    if (at + 4 > data.length) return true;
    const length = data.readUInt32BE(at);
    if (length === 0xffffffff) return false;
    at += 4 + length;
  }
  return at > data.length || data.toString("latin1", at).trim() !== "";
}
