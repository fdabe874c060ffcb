import { realpath, stat } from "node:fs/promises";
import { extname, parse } from "node:path";
import type { EncodingOption } from "../files/encodings.js";
import { bytesInMemory, bytesOnDisk, type FileBytes } from "../files/file-bytes.js";
import { type Limits, limitsOf, pastLimit } from "../files/limits.js";
import { entriesOf, type Place, placesAt } from "../files/places.js";
import { fileError, refusal } from "../files/read-file.js";
import { containerOpener, NoLetter } from "./containers/container-documents.js";
import { CONTAINERS } from "./containers/formats.js";
import type { Content, Document, Source } from "./document.js";
import { failedDocument } from "./snippets.js";
import type { ColumnOptions } from "./tables/column-options.js";
import { jsonLinesDocuments } from "./tables/json-documents.js";
import { type TableOptions, tableDocuments } from "./tables/table-documents.js";
import { CLUTTER, firstBytes, NOT_READ, whyNotRead } from "./unread-formats.js";

export type Opener = (
  path: string,
  load: () => Promise<Uint8Array>,
  options: TableOptions & Pick<FindOptions, "onSkippedPart">,
  /** Absent for a part of an archive or a message, which can only be loaded whole. */
  file?: FileBytes,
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
  [".txt", textFile],
  ...[".jsonl", ".ndjson"].map((extension) => [extension, rowsOf(jsonLinesDocuments)] as const),
  ...[".csv", ".tsv", ".xlsx", ".xlsm"].map((extension) => [extension, rowsOf(tableDocuments)] as const),
]);

export interface FindOptions extends Partial<Limits>, ColumnOptions, EncodingOption {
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

/**
 * The documents in these files and folders, in the order given. A folder's entries are sorted by name. A `Place`
 * is read like a file that was found in a folder.
 */
export async function findDocuments(paths: (string | Place)[], options: FindOptions = {}): Promise<Document[]> {
  const search: Search = {
    options: { ...options, limits: limitsOf(options) },
    found: [],
    seen: new Set(),
    skipped: new Map(),
  };
  for (const path of paths) {
    if (typeof path !== "string") await visit(path, false, search);
    else for (const place of await placesAt(path)) await visit(place, true, search);
  }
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
    const documents = await open?.(
      path,
      async () => bytes,
      { ...options, limits: limitsOf(options) },
      bytesInMemory(bytes),
    );
    return documents?.length ? documents : "skipped";
  } catch (error) {
    return error instanceof NoLetter ? "skipped" : [failedDocument(fileSource(path), fileError(path, error))];
  }
}

async function visit({ path, location }: Place, named: boolean, search: Search): Promise<void> {
  try {
    const real = await realpath(location, "latin1");
    if (search.seen.has(real)) return;
    const isFolder = (await stat(location)).isDirectory();
    const open = FORMATS.get(extension(path));
    const problem = isFolder || open ? undefined : whyNotRead(path, await firstBytes(location));
    if (!isFolder && !named && !open && !problem) {
      search.skipped.set(real, path);
      return;
    }
    search.seen.add(real);
    if (isFolder) {
      for (const entry of await entriesOf({ path, location }))
        if (!CLUTTER.test(entry.name)) await visit(entry, false, search);
    } else {
      if (!open) throw refusal(path, problem ?? NOT_READ);
      const file = bytesOnDisk(path, search.options.limits, location);
      for (const document of await open(path, file.whole, search.options, file)) search.found.push(document);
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

/** No encoding takes more than four bytes for a character, so a larger file is refused without being read. */
async function textFile(...[path, load, options, file]: Parameters<Opener>): Promise<Document[]> {
  const loadShort = async (): Promise<Uint8Array> => {
    const text = file ?? bytesInMemory(await load());
    if ((await text.size()) > 4 * (options.limits.maxCharacters + 1))
      throw pastLimit(path, "maxCharacters", options.limits);
    return text.whole();
  };
  return wholeFile("text")(path, loadShort, options);
}

function rowsOf(read: (path: string, file: FileBytes, options: TableOptions) => Promise<Document[]>): Opener {
  return async (path, load, options, file) => read(path, file ?? bytesInMemory(await load()), options);
}
