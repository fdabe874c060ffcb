import { extname, parse, sep } from "node:path";
import { DocumentError } from "../../files/document-error.js";
import { pastLimit } from "../../files/limits.js";
import { fileError, RETRY, refusal } from "../../files/read-file.js";
import type { Document, Source } from "../document.js";
import type { Opener } from "../find.js";
import { PROBLEMS } from "../problems.js";
import { failedDocument } from "../snippets.js";
import { NOT_READ, whyNotRead } from "../unread-formats.js";
import type { Envelope } from "./part.js";
import { type ListedPart, listParts } from "./unpack-apart.js";

/** An XML or JSON file of another kind. In a folder it is skipped. */
export class NoLetter extends DocumentError {}

/** Opens archives, mails and messages. `openerOf` finds the opener of a part by its extension. */
export function containerOpener(openerOf: (extension: string) => Opener | undefined): Opener {
  return async (path, load, options) => {
    const parts = await listParts(path, load, options.limits);
    if (!parts) throw new NoLetter(`${path} ${NOT_READ}, ${RETRY}`);
    if (parts.length === 0) throw refusal(path, PROBLEMS.empty);
    const documents: Document[][] = [];
    for (const part of parts) {
      const own = part.isWhole ? path : [path, ...part.name.split("/")].join(path.includes("/") ? "/" : sep);
      const source = { id: parse(part.name).name, path: own, row: null, patient: part.envelope?.patient ?? null };
      try {
        documents.push(await documentsOf(part, source, openerOf(extname(part.name).toLowerCase()), options));
      } catch (error) {
        documents.push([failedDocument(source, fileError(own, error))]);
      }
    }
    return documents.flat();
  };
}

async function documentsOf(
  part: ListedPart,
  { path }: Source,
  open: Opener | undefined,
  options: Parameters<Opener>[2],
): Promise<Document[]> {
  if ("problem" in part && part.problem !== "skipped") throw refusal(path, PROBLEMS[part.problem]);
  if ("load" in part && open) {
    const { limits } = options;
    const load = async (): Promise<Uint8Array> => {
      const bytes = await part.load();
      if (bytes.length > limits.maxFileMb * 2 ** 20) throw pastLimit(path, "maxFileMb", limits);
      return bytes;
    };
    const { envelope } = part;
    const documents = await open(path, load, options);
    return envelope ? documents.map((document) => inEnvelope(document, envelope)) : documents;
  }
  const problem = "load" in part && (whyNotRead(part.name, part.beginning) ?? (part.isLetter && PROBLEMS.unknown));
  if (problem) throw refusal(path, problem);
  options.onNote?.(`Skipped ${path}: not a format for letters.`);
  options.onSkippedPart?.(path);
  return [];
}

/** The rows of a table may be of many patients, so a message's header says nothing about them. */
function inEnvelope(document: Document, { patient, header, revision }: Envelope): Document {
  if (document.source.row !== null) return document;
  return {
    source: { ...document.source, patient },
    load: async () => ({ ...(await document.load()), header, revision }),
  };
}
