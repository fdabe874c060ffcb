import { open, stat } from "node:fs/promises";
import { extname } from "node:path";
import { formatBySignature } from "../files/signatures.js";
import type { Problem } from "../wording/failures.js";

const UNKNOWN = "is in a format that tumordoku does not read.";
export const NOT_READ: Problem = `${UNKNOWN} Save it as .pdf, .docx, .txt or .csv`;

export const CLUTTER = /^(\.|~\$|thumbs\.db$|desktop\.ini$|__macosx$)|\.sqlite3?(\W\w+)?$/i;

// These may well hold a letter, so passing over them could hide a tumor.
const REMEDIES: [extensions: string, remedy: string][] = [
  ["dot dotx dotm ott sxw pages wpd wps", "Save it as .docx or .pdf"],
  ["xps oxps ps mht mhtml ppt pptx odp", "Print or save it as .pdf"],
  ["xls xlsb ods fods numbers dbf mdb accdb parquet", "Save it as .xlsx or .csv"],
  ["bmp gif webp heic heif avif jp2 jfif pcx djvu", "Save it as .png, .jpg or .tif"],
  ["7z rar tar gz tgz bz2 xz", "Unpack it"],
  ["mbox pst tnef", "Save its attachments, and its text as .txt or .pdf"],
  ["bdt gdt ldt dcm", "Export the letter in it as .pdf or .txt"],
];

/** If an unsupported file may hold letters, the cause and the remedy that complete "FILE …". */
export function whyNotRead(path: string, beginning: Uint8Array): Problem | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  const remedy = REMEDIES.find(([extensions]) => extensions.split(" ").includes(extension))?.[1];
  if (remedy) return `${UNKNOWN} ${remedy}`;
  // Archive systems name their files by a number, as in "4711" or "brief.001".
  const format = formatBySignature(beginning);
  return format ? `is ${format}, but its name does not say so. Give it the extension of its format` : undefined;
}

export async function firstBytes(path: string | Buffer): Promise<Uint8Array> {
  // Opening a named pipe would wait for ever.
  if (!(await stat(path)).isFile()) return new Uint8Array();
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(8), 0, 8, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
