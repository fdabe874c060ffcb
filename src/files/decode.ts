import { decodeChunks } from "./encodings.js";
import { readBytes, refusal } from "./read-file.js";
import { formatBySignature } from "./signatures.js";

/**
 * Signs of a stretch in another encoding: UTF-16 without its BOM shows as letters between NULs, UTF-8 as "Ã¤" for "ä",
 * and the "ü" of DOS as a control code.
 */
const MISREAD = /(?:[ -~]\0){2}|\0[ -~]\0|Ã[¤¶¼„–œŸ]|ï»¿|\p{L}\x81/u;
/** After a lost byte, UTF-16 turns into more Chinese characters than a name has. */
const SLIPPED = /(?:\p{Script=Han}[^ -~]?){5}/u;
/** Longer than any match of the two patterns above, which may lie across two pieces. */
const OVERLAP = 32;
const CONTROL_CODE = /[^\P{Cc}\t-\r]/gu;

/** Text as an editor would show it, with LF line ends and composed characters. `name` is for messages. */
export function decodeText(bytes: Uint8Array, name = "The file", encoding?: string): string {
  return checkedText(decodeCharacters(bytes, name, encoding), name).normalize("NFC");
}

/** A table row's text, which is never altered. */
export function decodeSnippet(bytes: Uint8Array, name: string): string {
  return checkedText(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes), name);
}

export async function readTextFile(path: string): Promise<string> {
  return decodeText(await readBytes(path), path);
}

/** Like `decodeText`, but characters stay composed or decomposed as they were saved. */
export function decodeCharacters(bytes: Uint8Array, name: string, encoding?: string): string {
  return [...decodeInPieces([bytes], name, encoding)].join("");
}

/** `decodeCharacters` for a file of any size. The whole file is checked at once, and decoded anew for each pass. */
export function decodeInPieces(chunks: Iterable<Uint8Array>, name: string, encoding?: string): Iterable<string> {
  const [first = new Uint8Array()] = chunks;
  const format = formatBySignature(first);
  if (format) throw refusal(name, `is ${format}, not text. Correct its extension or save it as text`);
  const { pieces, isValidUtf8 } = decodeChunks(chunks, encoding);
  const claimsEncoding = first[0] === 0xef || encoding !== undefined;
  let [length, controlCodes, isMisread, before] = [0, 0, false, ""];
  for (const piece of withPlainLineEnds(pieces)) {
    const text = before + piece;
    length += piece.length;
    controlCodes += piece.match(CONTROL_CODE)?.length ?? 0;
    isMisread ||=
      MISREAD.test(text) || (!isValidUtf8 && (SLIPPED.test(text) || (claimsEncoding && text.includes("\uFFFD"))));
    before = text.slice(-OVERLAP);
  }
  // An export holds the odd control code, and binary data one in ten.
  if (controlCodes > 2 + length / 20) throw refusal(name, "looks like binary data, not text. Save it as UTF-8 text");
  if (isMisread) {
    const expected = `is not wholly in UTF-8, UTF-16 with a BOM or ${encoding ?? "Windows-1252"}` as const;
    throw refusal(name, `${expected}. Name its code page with --encoding, or export it again as UTF-8 text`);
  }
  return { [Symbol.iterator]: () => withPlainLineEnds(pieces) };
}

/** With LF line ends, and without BOMs at the start or padding at the end. */
function* withPlainLineEnds(pieces: Iterable<string>): Generator<string> {
  let [isStart, afterCr, padding] = [true, false, ""];
  for (const piece of pieces) {
    if (piece === "") continue;
    const text: string = isStart ? piece.replace(/^\uFEFF+/, "") : afterCr ? piece.replace(/^\n/, "") : piece;
    isStart &&= text === "";
    afterCr = piece.endsWith("\r");
    // Fixed-width exports end in NULs, and DOS files in Ctrl-Z. They are held back until more text follows.
    let end = text.length;
    while (text[end - 1] === "\0" || text[end - 1] === "\x1a") end--;
    if (end > 0) yield padding + text.slice(0, end).replace(/\r\n?/g, "\n");
    padding = (end > 0 ? "" : padding) + text.slice(end);
  }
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
