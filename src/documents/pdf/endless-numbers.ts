/** Far above any width, and above the 65,536 characters that a font can have. */
const ENDLESS = 1e6;

/** An image has at most 16. */
const MOST_BITS = 32;

/**
 * Whether the file has a number that cannot be, and that pdf.js would count up to until time or memory runs out.
 * Compressed objects are not seen, but a checksum guards those.
 */
export function hasEndlessNumbers(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return hasEndlessWidths(file) || hasEndlessDepth(file);
}

function hasEndlessDepth(file: Buffer): boolean {
  const key = "/BitsPerComponent";
  for (let at = file.indexOf(key); at >= 0; at = file.indexOf(key, at + 1)) {
    const after = file.toString("latin1", at + key.length, at + key.length + 60);
    const [, bits, reference] = /^\s*([\d.e+]+)(\s+\d+\s+R)?/.exec(after) ?? [];
    if (!reference && Number(bits) > MOST_BITS) return true;
  }
  return false;
}

function hasEndlessWidths(file: Buffer): boolean {
  for (let at = file.indexOf("/W"); at >= 0; at = file.indexOf("/W", at + 2)) {
    if (!/^\s*\[/.test(file.toString("latin1", at + 2, at + 8))) continue;
    const next = file.indexOf("/", at + 2);
    const [table = ""] = /^[\s\d.e[\]-]*/.exec(file.toString("latin1", at + 2, next < 0 ? undefined : next)) ?? [];
    if (table.split(/[\s[\]]+/).some((number) => Number(number) > ENDLESS)) return true;
  }
  return false;
}
