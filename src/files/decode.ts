import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readBytes, refusal } from "./read-file.js";
import { formatBySignature } from "./signatures.js";

/**
 * Signs of a stretch in another encoding: UTF-16 without its BOM shows as letters between NULs, UTF-8 as "Ã¤" for "ä",
 * and the "ü" of DOS as a control code.
 */
const MISREAD = /(?:[ -~]\0){2}|\0[ -~]\0|Ã[¤¶¼„–œŸ]|ï»¿|\p{L}\x81/u;
/** After a lost byte, UTF-16 turns into more Chinese characters than a name has. */
const SLIPPED = /(?:\p{Script=Han}[^ -~]?){5}/u;
const CONTROL_CODE = /[^\P{Cc}\t-\r]/gu;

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
  if (format) throw refusal(name, `is ${format}, not text. Correct its extension or save it as text`);
  // A BOM outranks the named encoding. Statistical detectors misread short German lines, or refuse "OTTO…" as a font.
  const isValid = isUtf8(bytes);
  const decoded = legacyHookDecode(bytes, isValid ? "utf-8" : "windows-1252");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: fixed-width exports end in NULs, and DOS files in Ctrl-Z
  const text = decoded.replace(/^\uFEFF+|(?<![\0\x1a])[\0\x1a]+$/g, "").replace(/\r\n?/g, "\n");
  // An export holds the odd control code, and binary data one in ten.
  if ((text.match(CONTROL_CODE)?.length ?? 0) > 2 + text.length / 20)
    throw refusal(name, "looks like binary data, not text. Save it as UTF-8 text");
  const contradictsBom = bytes[0] === 0xef && text.includes("\uFFFD");
  if (MISREAD.test(text) || (!isValid && (SLIPPED.test(text) || contradictsBom)))
    throw refusal(name, "is not wholly in UTF-8, UTF-16 with a BOM or Windows-1252. Export it again as UTF-8 text");
  return text;
}

/** Binary data has four different control codes close together. A printer's escape codes repeat only one or two. */
function checkedText(text: string, name: string): string {
  const lastSeen = new Map<string, number>();
  for (const { 0: code, index } of text.matchAll(CONTROL_CODE)) {
    lastSeen.set(code, index);
    if ([...lastSeen.values()].filter((at) => at > index - 64).length >= 4)
      throw refusal(name, "has binary data in its text. Export it again");
  }
  return text;
}
