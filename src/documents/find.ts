import { readdir, realpath, stat } from "node:fs/promises";
import { extname, join, parse } from "node:path";
import { type Limits, limitsOf } from "../files/limits.js";
import { fileError, readBytes, refusal } from "../files/read-file.js";
import { containerOpener, NoLetter } from "./containers/container-documents.js";
import { CONTAINERS } from "./containers/formats.js";
import type { Content, Document, Source } from "./document.js";
import { failedDocument, jsonLinesDocuments } from "./snippets.js";
import type { ColumnOptions } from "./tables/columns.js";
import { type TableOptions, tableDocuments } from "./tables/table-documents.js";
import { CLUTTER, firstBytes, NOT_READ, whyNotRead } from "./unread-formats.js";

export type Opener = (
  path: string,
  load: () => Promise<Uint8Array>,
  options: TableOptions & Pick<FindOptions, "onSkippedPart">,
) => Promise<Document[]>;

const FORMATS: Map<string, Opener> = new Map<string, Opener>([
  [".pdf", wholeFile("pdf")],
  [".docx", wholeFile("docx")],
  [".docm", wholeFile("docx")],
  [".doc", wholeFile("doc")],
  [".rtf", wholeFile("rtf")],
  ...[".odt", ".fodt"].map((extension) => [extension, wholeFile("odt")] as const),
  ...[".html", ".htm", ".xhtml"].map((extension) => [extension, wholeFile("html")] as const),
  ...CONTAINERS.map((extension) => [extension, containerOpener((inner) => FORMATS.get(inner))] as const),
  ...[".png", ".jpg", ".jpeg", ".tif", ".tiff"].map((extension) => [extension, wholeFile("image")] as const),
  [".txt", wholeFile("text")],
  ...[".jsonl", ".ndjson"].map((extension) => [extension, rowsOf(jsonLinesDocuments)] as const),
  ...[".csv", ".tsv", ".xlsx", ".xlsm"].map((extension) => [extension, rowsOf(tableDocuments)] as const),
]);

export interface FindOptions extends Partial<Limits>, ColumnOptions {
  /** Called with a sentence for each file or sheet that is skipped, and each column chosen by its content. */
  onNote?(note: string): void;
  /** Called with the path of each file in an archive or a message that is skipped. */
  onSkippedPart?(path: string): void;
}

interface Search {
  options: TableOptions;
  found: Document[];
  /** Resolved paths, so that no file is read twice through a link or a repeated argument. */
  seen: Set<string>;
  skipped: Map<string, string>;
}

/** The documents in these files and folders, in the order given. A folder's entries are sorted by name. */
export async function findDocuments(paths: string[], options: FindOptions = {}): Promise<Document[]> {
  const search: Search = {
    options: { ...options, limits: limitsOf(options) },
    found: [],
    seen: new Set(),
    skipped: new Map(),
  };
  for (const path of paths) await visit(path, true, search);
  for (const [real, path] of search.skipped)
    if (!search.seen.has(real)) options.onNote?.(`Skipped ${path}: not a format for letters.`);
  return search.found;
}

/** Like `findDocuments`, for a file that is only in memory. `path` has `/` between its parts. */
export async function documentsInBytes(
  path: string,
  bytes: Uint8Array,
  options: FindOptions,
): Promise<Document[] | "skipped"> {
  if (path.split(/[/:]/).some((name) => CLUTTER.test(name))) return [];
  const open = FORMATS.get(extension(path));
  const problem = open ? undefined : whyNotRead(path, bytes);
  try {
    if (problem) throw refusal(path, problem);
    const documents = await open?.(path, async () => bytes, { ...options, limits: limitsOf(options) });
    return documents?.length ? documents : "skipped";
  } catch (error) {
    return error instanceof NoLetter ? "skipped" : [failedDocument(fileSource(path), fileError(path, error))];
  }
}

async function visit(path: string, named: boolean, search: Search): Promise<void> {
  try {
    const real = await realpath(path);
    if (search.seen.has(real)) return;
    const isFolder = (await stat(path)).isDirectory();
    const open = FORMATS.get(extension(path));
    const problem = isFolder || open ? undefined : whyNotRead(path, await firstBytes(path));
    if (!isFolder && !named && !open && !problem) {
      search.skipped.set(real, path);
      return;
    }
    search.seen.add(real);
    if (isFolder) {
      const names = (await readdir(path)).filter((name) => !CLUTTER.test(name)).sort();
      for (const name of names) await visit(join(path, name), false, search);
    } else {
      if (!open) throw refusal(path, problem ?? NOT_READ);
      const load = (): Promise<Uint8Array> => readBytes(path, search.options.limits);
      for (const document of await open(path, load, search.options)) search.found.push(document);
    }
  } catch (error) {
    if (error instanceof NoLetter && !named) search.options.onNote?.(`Skipped ${path}: not a format for letters.`);
    else search.found.push(failedDocument(fileSource(path), fileError(path, error)));
  }
}

function extension(path: string): string {
  return extname(path).toLowerCase();
}

function fileSource(path: string): Source {
  return { id: parse(path).name || path, path, row: null, patient: null };
}

function wholeFile(format: Content["format"]): Opener {
  return async (path, load) => [{ source: fileSource(path), load: async () => ({ format, bytes: await load() }) }];
}

function rowsOf(
  read: (path: string, bytes: Uint8Array, options: TableOptions) => Document[] | Promise<Document[]>,
): Opener {
  return async (path, load, options) => read(path, await load(), options);
}
