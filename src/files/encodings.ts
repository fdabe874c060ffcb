import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { UsageError } from "../errors.js";

export interface EncodingOption {
  /** Of text files and tables that have no BOM and are not UTF-8, such as `cp850`. Default: Windows-1252. */
  encoding?: string;
}

/** It has the code pages of DOS, which the web's standard lacks. Few runs need it, so it is loaded late. */
const iconv = (): typeof import("iconv-lite") => createRequire(import.meta.url)("iconv-lite");

export function isEncoding(name: string): boolean {
  return iconv().encodingExists(name) && !/base64|hex/i.test(name);
}

export function checkEncoding({ encoding }: EncodingOption): void {
  if (encoding !== undefined && !isEncoding(encoding)) {
    throw new UsageError(`There is no encoding "${encoding}". Name one such as cp850, macintosh or utf-16le.`);
  }
}

/**
 * The text of a file's chunks. A BOM decides, then valid UTF-8, then `named`. Nothing is guessed: statistical detectors
 * misread short German lines.
 */
export function decodeChunks(
  chunks: Iterable<Uint8Array>,
  named?: string,
): { pieces: Iterable<string>; isValidUtf8: boolean } {
  const [first = new Uint8Array()] = chunks;
  const isValidUtf8 = areUtf8(chunks);
  // Plain letters in UTF-16 are valid UTF-8 too, with NULs between them.
  const isWide = /^(?:utf|ucs)\W?(?:16|32|2|4)/i.test(named ?? "");
  const evident = getBOMEncoding(first) ?? (isValidUtf8 && !isWide ? "utf-8" : undefined);
  function* pieces(): Generator<string> {
    if (named && !evident) {
      const decoder = iconv().getDecoder(named as Parameters<ReturnType<typeof iconv>["getDecoder"]>[0]);
      for (const chunk of chunks) yield decoder.write(Buffer.from(chunk));
      yield decoder.end() ?? "";
    } else {
      const decoder = new TextDecoder(evident ?? "windows-1252");
      for (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
      yield decoder.decode();
    }
  }
  return { pieces: { [Symbol.iterator]: pieces }, isValidUtf8 };
}

function areUtf8(chunks: Iterable<Uint8Array>): boolean {
  let rest: Uint8Array = new Uint8Array();
  for (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    // The last character may go on in the next chunk. Each of its bytes but the first begins with the bits 10.
    let last = bytes.length - 1;
    while (last > bytes.length - 4 && (bytes[last] ?? 0) >> 6 === 0b10) last--;
    if (!isUtf8(bytes.subarray(0, last))) return false;
    rest = bytes.subarray(last);
  }
  return isUtf8(rest);
}
