const SIGNATURES: [start: string, format: string][] = [
  ["%PDF-", "a PDF"],
  ["PK\x03\x04", "a ZIP archive or an Office file"],
  ["\xd0\xcf\x11\xe0", "an old Office file"],
  ["{\\rtf", "an RTF file"],
  ["\x89PNG", "a PNG image"],
  ["\xff\xd8\xff", "a JPEG image"],
  ["II*\0", "a TIFF image"],
  ["MM\0*", "a TIFF image"],
];

/** What a file's first bytes say that it is, in words for a message. */
export function formatBySignature(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  return SIGNATURES.find(([start]) => head.startsWith(start))?.[1];
}
