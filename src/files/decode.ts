import { isUtf8 } from "node:buffer";
import { TumordokuError } from "../errors.js";
import { RETRY, readBytes } from "./read-file.js";
import { formatBySignature } from "./signatures.js";

// Bytes 0x80 to 0x9F. Node 20's TextDecoder reads "windows-1252" as Latin-1, which has control codes there.
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

const SLIPPED_RUN = 8;

/** Text as an editor would show it, with LF line ends and composed characters. `name` is for messages. */
export function decodeText(bytes: Uint8Array, name = "The file"): string {
  return checkedText(decodeCharacters(bytes, name), name).normalize("NFC");
}

/** A table row's text, which is never altered. */
export function decodeSnippet(bytes: Uint8Array, name: string): string {
  return checkedText(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes), name);
}

export async function readTextFile(path: string): Promise<string> {
  return decodeText(await readBytes(path), path);
}

/** Like `decodeText`, but characters stay composed or decomposed as they were saved. */
export function decodeCharacters(bytes: Uint8Array, name: string): string {
  const format = formatBySignature(bytes);
  if (format)
    throw new TumordokuError(`${name} is ${format}, not text. Correct its extension or save it as text, ${RETRY}`);
  const text = withoutPadding(decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)));
  if (isBinary(text)) throw new TumordokuError(`${name} holds binary data, not text. Save it as UTF-8 text, ${RETRY}`);
  if (hasSlipped(text))
    throw new TumordokuError(`${name} is damaged, or only partly UTF-16. Export it again as UTF-8 text, ${RETRY}`);
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}

function decode(bytes: Buffer): string {
  const utf16 = utf16Encoding(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  if (isUtf8(bytes)) return bytes.toString("utf8");
  // Files that were appended to by several programs mix both encodings, so decide for each sequence.
  return bytes
    .toString("latin1")
    .replace(/[\xc2\xc3\xcc\xce][\x80-\xbf]|[\xe2\xef][\x80-\xbf]{2}|[\x80-\x9f]/g, (found) =>
      found.length > 1
        ? Buffer.from(found, "latin1").toString("utf8")
        : WINDOWS_1252.charAt(found.charCodeAt(0) - 0x80),
    );
}

/** Fixed-width exports end in NUL characters, and DOS programs in Ctrl-Z. */
function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\0" || text[end - 1] === "\x1a") end -= 1;
  return text.slice(0, end);
}

function utf16Encoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a byte order mark: most characters of German text have a zero high byte.
  const sample = bytes.subarray(0, 4096);
  const zeros = (parity: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) <= sample.length / 4) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

/** Exports hold the odd control code; binary data has one in ten. */
function isBinary(text: string): boolean {
  const controls = text.length - text.replace(/[^\P{Cc}\t-\r]|[\p{Co}\uFFFD]/gu, "").length;
  const bullets = text.length - text.replace(/[\uF020-\uF0FF]/g, "").length;
  return controls - bullets > 2 + text.length / 20;
}

/**
 * After a lost byte, the rest of a UTF-16 file has its letters in the high bytes. Where one program has appended to
 * another's file, UTF-16 is read as letters between NULs, or two letters as one Chinese character.
 */
function hasSlipped(text: string): boolean {
  if (/(?:[ -~]\0){6}/.test(text)) return true;
  const isPrintable = (byte: number): boolean => byte >= 0x20 && byte < 0x7f;
  let run = 0;
  for (let at = 0; at < text.length && run < SLIPPED_RUN; at++) {
    const [high, low] = [text.charCodeAt(at) >> 8, text.charCodeAt(at) & 0xff];
    // Rules, boxes and typographic signs repeat one character, or stay in one block of Unicode.
    const isNewBlock = high !== text.charCodeAt(at - 1) >> 8;
    if (!isPrintable(high) || !(low === 0 || isPrintable(low))) run = 0;
    else if (isNewBlock) run += 1;
  }
  return run === SLIPPED_RUN;
}

/** Refuses four different control codes close together. Printers' and interfaces' codes repeat one or two. */
function checkedText(text: string, name: string): string {
  const lastSeen = new Map<string, number>();
  for (const { 0: code, index } of text.matchAll(/[^\P{Cc}\t-\r]/gu)) {
    lastSeen.set(code, index);
    if ([...lastSeen.values()].filter((at) => at > index - 64).length >= 4)
      throw new TumordokuError(`${name} has binary data in its text. Export it again, ${RETRY}`);
  }
  return text;
}
