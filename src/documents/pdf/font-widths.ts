/** Far above any width, and above the 65,536 characters that a font can have. */
const ENDLESS = 1e6;

/**
 * Whether a font's table of widths has a range that cannot be. pdf.js would fill it in until memory runs out.
 * Tables in compressed objects are not seen, but a checksum guards those.
 */
export function hasEndlessWidths(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  for (let at = file.indexOf("/W"); at >= 0; at = file.indexOf("/W", at + 2)) {
    if (!/^\s*\[/.test(file.toString("latin1", at + 2, at + 8))) continue;
    const next = file.indexOf("/", at + 2);
    const [table = ""] = /^[\s\d.e[\]-]*/.exec(file.toString("latin1", at + 2, next < 0 ? undefined : next)) ?? [];
    if (table.split(/[\s[\]]+/).some((number) => Number(number) > ENDLESS)) return true;
  }
  return false;
}
