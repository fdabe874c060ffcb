const COMPOUND_FILE = "an old Office file";

const SIGNATURES: [start: string, format: string][] = [
  ["%PDF-", "a PDF"],
  ["PK\x03\x04", "a ZIP archive or an Office file"],
  ["\xd0\xcf\x11\xe0", COMPOUND_FILE],
  ["{\\rtf", "an RTF file"],
  ...["MSH|^", "\vMSH|^", "FHS|^", "BHS|^"].map((start): [string, string] => [start, "an HL7 message"]),
  ["\x89PNG", "a PNG image"],
  ["\xff\xd8\xff", "a JPEG image"],
  ["II*\0", "a TIFF image"],
  ["MM\0*", "a TIFF image"],
  ["GIF8", "a GIF image"],
  ["\x1f\x8b", "a gzip archive"],
  ["7z\xbc\xaf", "a 7z archive"],
];

/** What a file's first bytes say that it is, in words for a message. */
export function formatBySignature(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  return SIGNATURES.find(([start]) => head.startsWith(start))?.[1];
}

/** The container of .doc, .xls and .msg files, and of any Office file with a password. */
export function isCompoundFile(bytes: Uint8Array): boolean {
  return formatBySignature(bytes) === COMPOUND_FILE;
}
