import { isUtf8 } from "node:buffer";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";

/**
 * Decodes a format that names its own character set. A BOM outranks the name, and so does valid UTF-8, which no German
 * text in a code page is. A set that is unknown or not named counts as Windows-1252.
 */
export function decodeDeclared(bytes: Uint8Array, label?: string): string {
  const named = normalizeEncoding(label ?? "") ?? "";
  const isUsable =
    /^(?:windows-\d+|iso-8859-\d+|macintosh)$/.test(named) || (/^utf-16/.test(named) && bytes.includes(0));
  if (isUsable && named.startsWith("utf-16")) return legacyHookDecode(bytes, named);
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : isUsable ? named : "windows-1252");
}

/** HTML or XML, by the character set that its beginning names. */
export function decodeMarkup(bytes: Uint8Array): string {
  return decodeDeclared(bytes, /(?:charset|encoding)\s*=\s*["']?([\w-]+)/i.exec(beginningOf(bytes, 2048))?.[1]);
}

/** One character a byte, to look for a format's marks. */
export function beginningOf(bytes: Uint8Array, length: number): string {
  return Buffer.from(bytes.subarray(0, length)).toString("latin1");
}
