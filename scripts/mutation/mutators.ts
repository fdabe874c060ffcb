import assert from "node:assert";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import CFB from "cfb";
import { unzipSync, zipSync } from "fflate";
import { PDFArray, PDFDocument, PDFName, PDFStream } from "pdf-lib";

/** Gives a seeded whole number below `count`. */
type Picker = (count: number) => number;
export type Mutator = (bytes: Buffer, pick: Picker) => Buffer | Promise<Buffer>;

const SIGNS = Buffer.from("\0\t\n\r \"',;|\\/<>&=(){}[]%-.019\xff", "latin1");
const NUMBERS = ["0", "-1", "1", "255", "65536", "4294967295", "1e99", ""];

export function oneOf<Item>(items: ArrayLike<Item>, pick: Picker): Item {
  const item = items[pick(items.length)];
  assert(item !== undefined, "There is nothing to pick from.");
  return item;
}

/** Headers and directories stand at a file's ends, so half of all damage goes there. */
function placeIn({ length }: Buffer, pick: Picker): number {
  const nearEnd = pick(Math.min(length, 256));
  return [nearEnd, length - 1 - nearEnd][pick(4)] ?? pick(length);
}

const splice = (bytes: Buffer, at: number, count: number, inserted: Buffer | number[] = []) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + count)]);
const shortLength = (pick: Picker) => 1 + pick(2 ** pick(8));

const EDITS: ((bytes: Buffer, at: number, pick: Picker) => Buffer)[] = [
  (bytes, at, pick) => splice(bytes, at, 1, [bytes.readUInt8(at) ^ (1 << pick(8))]),
  (bytes, at, pick) => splice(bytes, at, 1, [pick(256)]),
  (bytes, at, pick) => splice(bytes, at, pick(2), [oneOf(SIGNS, pick)]),
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, pick) =>
    splice(
      bytes,
      at,
      0,
      Array.from({ length: shortLength(pick) }, () => pick(256)),
    ),
  (bytes, at, pick) => splice(bytes, at, shortLength(pick)),
  (bytes, at, pick) => splice(bytes, at, 0, bytes.subarray(at, at + shortLength(pick))),
  (bytes, at, pick) => Buffer.from(bytes).fill(0, at, Math.min(bytes.length, at + shortLength(pick))),
];

/** One to three flips, overwrites, truncations, insertions, deletions, duplications or runs of zeros. */
export function damage(original: Buffer, pick: Picker): Buffer {
  let bytes: Buffer = Buffer.from(original);
  for (let count = oneOf([1, 1, 2, 3], pick); count > 0 && bytes.length > 0; count--)
    bytes = oneOf(EDITS, pick)(bytes, placeIn(bytes, pick), pick);
  return bytes;
}

/** Drops, doubles or swaps one match of a pattern, or puts extreme numbers in it, so that the syntax mostly holds. */
function rewrite(bytes: Buffer, patterns: RegExp[], pick: Picker): Buffer {
  const text = bytes.toString("latin1");
  const matches = [...text.matchAll(oneOf(patterns, pick))];
  if (matches.length === 0 || pick(4) === 0) return damage(bytes, pick);
  const { 0: found, index } = oneOf(matches, pick);
  const renumbered = found.replace(/\d+/, oneOf(NUMBERS, pick));
  const replacement = oneOf(["", found + found, oneOf(matches, pick)[0], renumbered], pick);
  return splice(bytes, index, found.length, Buffer.from(replacement, "latin1"));
}

const XML = [/<[^<>]+\/>/g, /<([\w:]+)[^<>/]*>[^<>]*<\/\1>/g, / [\w:]+="[^"]*"/g, /(?<==")[^"]*(?=")|(?<=>)\d+/g];

export const insideXml: Mutator = (bytes, pick) => rewrite(bytes, XML, pick);

/** Changes the control words and groups of RTF. */
export const insideRtf: Mutator = (bytes, pick) => rewrite(bytes, [/\\[a-z]+-?\d* ?/g, /\{[^{}]*\}/g], pick);

/** Changes the segments, fields and components of an HL7 v2 message. */
export const insideSegments: Mutator = (bytes, pick) => rewrite(bytes, [/[^\r]+\r/g, /\|[^|\r]*/g, /[^|^\r]+/g], pick);

/** Damages one stream of a .doc or .msg file, and writes a sound container around it. */
export function insideStream(bytes: Buffer, pick: Picker): Buffer {
  const file = CFB.parse(Buffer.from(bytes));
  const stream = oneOf(
    file.FileIndex.filter(({ name }) => /^(?:WordDocument|[01]Table|Data|__substg)/.test(name)),
    pick,
  );
  stream.content = damage(Buffer.from(stream.content), pick);
  stream.size = stream.content.length;
  return Buffer.from(CFB.write(file, { type: "buffer" }));
}

/** Changes or drops one part of a DOCX, XLSX or ODT file, and packs it again with right checksums. */
export function insideZip(bytes: Buffer, pick: Picker): Buffer {
  const parts: Record<string, Uint8Array> = unzipSync(bytes);
  const all = Object.entries(parts);
  const content = all.filter(([name]) => /(?:document|content)\.xml$|sheet\d\.xml$|sharedStrings/.test(name));
  const [name, part] = oneOf(pick(2) ? content : all, pick);
  if (pick(20) === 0) delete parts[name];
  else parts[name] = rewrite(Buffer.from(part), XML, pick);
  return Buffer.from(zipSync(parts, { level: 1, mtime: "2020-01-01" }));
}

/** The first page's content stream, which must be deflated. */
export function contentOf(pdf: PDFDocument): Buffer {
  const contents = pdf.getPage(0).node.Contents();
  const stream = contents instanceof PDFArray ? contents.lookup(0, PDFStream) : contents;
  assert(stream, "The first page has no content.");
  return inflateSync(stream.getContents());
}

/** Changes the operators and operands that draw the first page, and saves a sound PDF around them. */
export async function insideContent(bytes: Buffer, pick: Picker): Promise<Buffer> {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false });
  const content = rewrite(contentOf(pdf), [/[^\n]+\n/g, /\S+/g, /-?[\d.]+(?= )/g], pick);
  pdf.getPage(0).node.set(PDFName.of("Contents"), pdf.context.register(pdf.context.flateStream(content)));
  return Buffer.from(await pdf.save({ useObjectStreams: false }));
}

/** Changes the keys, references and numbers of a PDF's objects. */
export function insideObjects(bytes: Buffer, pick: Picker): Buffer {
  return rewrite(bytes, [/\/[A-Z][A-Za-z]{3,}/g, /\d+ 0 R/g, /(?<=[ [])\d+(?=[ \]\n])/g], pick);
}

/** Changes one chunk of a PNG, or the rows inside it, and gives it a right checksum. */
export function insideChunk(bytes: Buffer, pick: Picker): Buffer {
  const starts: number[] = [];
  for (let at = 8; at < bytes.length - 12; at += 12 + bytes.readUInt32BE(at)) starts.push(at);
  const at = oneOf(starts, pick);
  const length = bytes.readUInt32BE(at);
  const [type, data] = [bytes.subarray(at + 4, at + 8), bytes.subarray(at + 8, at + 8 + length)];
  const changed = String(type) === "IDAT" ? deflateSync(damage(inflateSync(data), pick)) : damage(data, pick);
  const chunk = Buffer.concat([Buffer.alloc(4), type, changed, Buffer.alloc(4)]);
  chunk.writeUInt32BE(changed.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return splice(bytes, at, 12 + length, chunk);
}
