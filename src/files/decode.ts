import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { readBytes, refusal } from "./read-file.js";
import { formatBySignature } from "./signatures.js";

/** Left to choose among all its encodings, the detector misreads one in 16 short German lines in Windows-1252. */
const DETECTION = { includeEncodings: ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"], compatNames: false };

/** Signs of a stretch in another encoding: UTF-16 shows as letters between NULs, UTF-8 as "Ã¤" for "ä". */
const MISREAD: Record<string, RegExp> = {
  "utf-8": /(?:[ -~]\0){2}/,
  cp1252: /(?:[ -~]\0){2}|Ã[¤¶¼„–œŸ]|ï»¿|\uFFFD/,
};
/** Read as UTF-16, other text turns into more Chinese characters than a name has. So does UTF-16 after a lost byte. */
const MISREAD_AS_UTF_16 = /(?:[ -~]\0){2}|(?:\p{Script=Han}[^ -~]?){5}/u;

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
  const { encoding } = chardet.detect(bytes, { ...DETECTION, maxBytes: bytes.length + 1 });
  // A BOM also helps a text that the detector takes for an image or a program, because it begins with "BM" or "MZ".
  if (!encoding) throw refusal(name, "looks like binary data, not text. Save it as UTF-8 text with a BOM");
  const text = iconv.decode(bytes, encoding);
  if ((MISREAD[encoding] ?? MISREAD_AS_UTF_16).test(text))
    throw refusal(name, "is not wholly in UTF-8, UTF-16 or Windows-1252. Export it again as UTF-8 text");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: fixed-width exports end in NULs, and DOS files in Ctrl-Z
  return text.replace(/^\uFEFF+|(?<![\0\x1a])[\0\x1a]+$/g, "").replace(/\r\n?/g, "\n");
}

/** Binary data has four different control codes close together. A printer's escape codes repeat only one or two. */
function checkedText(text: string, name: string): string {
  const lastSeen = new Map<string, number>();
  for (const { 0: code, index } of text.matchAll(/[^\P{Cc}\t-\r]/gu)) {
    lastSeen.set(code, index);
    if ([...lastSeen.values()].filter((at) => at > index - 64).length >= 4)
      throw refusal(name, "has binary data in its text. Export it again");
  }
  return text;
}
