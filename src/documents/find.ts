import { readdir, realpath, stat } from "node:fs/promises";
import { extname, join, parse } from "node:path";
import { TumordokuError } from "../errors.js";
import type { Content, Document, Source } from "./document.js";
import { type Limits, limitsOf } from "./limits.js";
import { fileError, RETRY, readBytes } from "./read-file.js";
import { failedDocument, jsonLinesDocuments } from "./snippets.js";

const FORMATS = new Map<string, (path: string, options: Limits) => Promise<Document[]>>([
  [".pdf", wholeFile("pdf")],
  [".docx", wholeFile("docx")],
  ...[".png", ".jpg", ".jpeg", ".tif", ".tiff"].map((extension) => [extension, wholeFile("image")] as const),
  [".txt", wholeFile("text")],
  [".jsonl", jsonLinesDocuments],
  [".ndjson", jsonLinesDocuments],
]);

// These may well hold a letter, so passing over them could hide a tumor.
const WORD_PROCESSOR = /^\.(docx?|docm|rtf|odt|pages|wpd|xps|html?|eml|msg)$/;
const IMAGE = /^\.(png|jpe?g|tiff?|bmp|gif|webp|heic)$/;
const CLUTTER = /^(\.|~\$|thumbs\.db$|desktop\.ini$|__macosx$)|\.sqlite3?(\W\w+)?$/i;

export interface FindOptions extends Partial<Limits> {
  /** Told of each file that is passed over, in a sentence. */
  onNote?(note: string): void;
}

interface Search {
  limits: Limits;
  found: Document[];
  /** Real paths, so that neither a link nor a repeated argument brings anything twice. */
  seen: Set<string>;
  skipped: Map<string, string>;
}

/** The documents in these files and folders, in the order given; a folder's entries by code unit. */
export async function findDocuments(paths: string[], options: FindOptions = {}): Promise<Document[]> {
  const search: Search = { limits: limitsOf(options), found: [], seen: new Set(), skipped: new Map() };
  for (const path of paths) await visit(path, true, search);
  for (const [real, path] of search.skipped)
    if (!search.seen.has(real)) options.onNote?.(`Skipped ${path}: not a format for letters.`);
  return search.found;
}

async function visit(path: string, named: boolean, search: Search): Promise<void> {
  try {
    const real = await realpath(path);
    if (search.seen.has(real)) return;
    const isFolder = (await stat(path)).isDirectory();
    if (!isFolder && !named && !mayHoldLetters(extension(path))) {
      search.skipped.set(real, path);
      return;
    }
    search.seen.add(real);
    if (isFolder) {
      const names = (await readdir(path)).filter((name) => !CLUTTER.test(name)).sort();
      for (const name of names) await visit(join(path, name), false, search);
    } else {
      const open = FORMATS.get(extension(path));
      if (!open) throw unsupported(path);
      for (const document of await open(path, search.limits)) search.found.push(document);
    }
  } catch (error) {
    search.found.push(failedDocument(fileSource(path), fileError(path, error)));
  }
}

function extension(path: string): string {
  return extname(path).toLowerCase();
}

function mayHoldLetters(extension: string): boolean {
  return FORMATS.has(extension) || WORD_PROCESSOR.test(extension) || IMAGE.test(extension);
}

function unsupported(path: string): TumordokuError {
  const remedy = IMAGE.test(extension(path))
    ? "Make a searchable PDF of it with text recognition (OCR)"
    : "Save it as .pdf, .txt or .jsonl";
  return new TumordokuError(`${path} is in a format that tumordoku does not read. ${remedy}, ${RETRY}`);
}

function fileSource(path: string): Source {
  return { id: parse(path).name || path, path, row: null, patient: null };
}

function wholeFile(format: Content["format"]): (path: string, limits: Limits) => Promise<Document[]> {
  return async (path, limits) => [
    { source: fileSource(path), load: async () => ({ format, bytes: await readBytes(path, limits) }) },
  ];
}
