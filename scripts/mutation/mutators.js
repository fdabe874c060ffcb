// Each mutator takes bytes and `pick`, which gives a seeded whole number below its argument.
import { crc32, deflateSync, inflateSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { PDFDocument, PDFName } from "pdf-lib";

const SIGNS = Buffer.from("\0\t\n\r \"',;|\\/<>&=(){}[]%-.019\xff", "latin1");
const NUMBERS = ["0", "-1", "1", "255", "65536", "4294967295", "1e99", ""];

export const oneOf = (items, pick) => items[pick(items.length)];

/** Headers and directories stand at a file's ends, so half of all damage goes there. */
function placeIn({ length }, pick) {
  const nearEnd = pick(Math.min(length, 256));
  return [nearEnd, length - 1 - nearEnd][pick(4)] ?? pick(length);
}

const splice = (bytes, at, count, inserted = []) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + count)]);
const shortLength = (pick) => 1 + pick(2 ** pick(8));

const EDITS = [
  (bytes, at, pick) => splice(bytes, at, 1, [bytes[at] ^ (1 << pick(8))]),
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
export function damage(original, pick) {
  let bytes = Buffer.from(original);
  for (let count = oneOf([1, 1, 2, 3], pick); count > 0 && bytes.length > 0; count--)
    bytes = oneOf(EDITS, pick)(bytes, placeIn(bytes, pick), pick);
  return bytes;
}

/** Drops, doubles or swaps one match of a pattern, or puts extreme numbers in it, so that the syntax mostly holds. */
function rewrite(bytes, patterns, pick) {
  const text = Buffer.from(bytes).toString("latin1");
  const matches = [...text.matchAll(oneOf(patterns, pick))];
  if (matches.length === 0 || pick(4) === 0) return damage(bytes, pick);
  const { 0: found, index } = oneOf(matches, pick);
  const renumbered = found.replace(/\d+/, oneOf(NUMBERS, pick));
  const replacement = oneOf(["", found + found, oneOf(matches, pick)[0], renumbered], pick);
  return splice(bytes, index, found.length, Buffer.from(replacement, "latin1"));
}

const XML = [/<[^<>]+\/>/g, /<([\w:]+)[^<>/]*>[^<>]*<\/\1>/g, / [\w:]+="[^"]*"/g, /(?<==")[^"]*(?=")|(?<=>)\d+/g];

/** Changes or drops one part of a DOCX or XLSX file, and packs it again with right checksums. */
export function insideZip(bytes, pick) {
  const parts = unzipSync(bytes);
  const names = Object.keys(parts);
  const content = names.filter((name) => /document\.xml$|sheet\d\.xml$|sharedStrings/.test(name));
  const name = oneOf(pick(2) ? content : names, pick);
  if (pick(20) === 0) delete parts[name];
  else parts[name] = rewrite(parts[name], XML, pick);
  return Buffer.from(zipSync(parts, { level: 1, mtime: "2020-01-01" }));
}

/** The first page's content stream, which must be deflated. */
export function contentOf(pdf) {
  const contents = pdf.getPage(0).node.Contents();
  return inflateSync((contents.lookup?.(0) ?? contents).contents);
}

/** Changes the operators and operands that draw the first page, and saves a sound PDF around them. */
export async function insideContent(bytes, pick) {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false });
  const content = rewrite(contentOf(pdf), [/[^\n]+\n/g, /\S+/g, /-?[\d.]+(?= )/g], pick);
  pdf.getPage(0).node.set(PDFName.of("Contents"), pdf.context.register(pdf.context.flateStream(content)));
  return Buffer.from(await pdf.save({ useObjectStreams: false }));
}

/** Changes the keys, references and numbers of a PDF's objects. */
export function insideObjects(bytes, pick) {
  return rewrite(bytes, [/\/[A-Z][A-Za-z]{3,}/g, /\d+ 0 R/g, /(?<=[ [])\d+(?=[ \]\n])/g], pick);
}

/** Changes one chunk of a PNG, or the rows inside it, and gives it a right checksum. */
export function insideChunk(bytes, pick) {
  const starts = [];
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
