import { inflateRawSync, inflateSync } from "node:zlib";
import { errorCode } from "../../errors.js";

/** Longer streams are images, in which damage shows. */
const MAX_CHECKED = { maxOutputLength: 32 * 2 ** 20 };
const DEFLATED = /\/Filter\s{0,9}\[?\s{0,9}\/FlateDecode/;

/**
 * A copy in which each deflated stream that fails its checksum has lost its header. pdf.js ignores checksums and
 * would draw what is left of such a stream; without a header it warns, and only on the pages that use it.
 */
export function withDamageExposed(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(bytes);
  const file = Buffer.from(copy.buffer);
  // The streams of an encrypted file cannot be inflated from outside.
  if (file.includes("/Encrypt")) return copy;
  const streams = [...deflatedStreams(file)];
  const failing = streams.filter((stream) => faultOf(inflateSync, stream) !== null);
  // Some producers write no checksum or get every one wrong, and their data is sound.
  const hasChecksums = streams.length === 1 || failing.length < streams.length;
  for (const stream of failing) {
    const isUnfinished = faultOf(inflateRawSync, stream.subarray(2)) === "Z_BUF_ERROR";
    if (faultOf(inflateRawSync, stream.subarray(2)) === "Z_DATA_ERROR") stream[0] = 0;
    else if (hasChecksums && (isUnfinished || faultOf(inflateSync, stream) === "Z_DATA_ERROR")) stream[0] = 0;
  }
  return copy;
}

function* deflatedStreams(file: Buffer): Generator<Buffer> {
  for (let from = 0; ; ) {
    const keyword = file.indexOf("stream", from);
    const end = keyword < 0 ? -1 : file.indexOf("endstream", keyword);
    if (end < 0) return;
    const before = file.toString("latin1", Math.max(from, keyword - 4096), keyword);
    const lineEnd = /^ ?(?:\r\n|\r|\n)/.exec(file.toString("latin1", keyword + 6, keyword + 9))?.[0];
    const stream = file.subarray(keyword + 6 + (lineEnd?.length ?? 0), end);
    if (lineEnd && stream.length > 8 && DEFLATED.test(before.slice(before.lastIndexOf("obj") + 1))) yield stream;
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
