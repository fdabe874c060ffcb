import { TumordokuError } from "../../errors.js";
import { ParserProcess } from "../../files/child/parser-process.js";
import type { Limits } from "../../files/limits.js";
import { RETRY, type UserFile } from "../../files/read-file.js";
import type { KnownTable } from "../known-tumors/table.js";

/** Each completes "FILE …". */
const PROBLEMS = {
  damaged: "is no well-formed XML. Export it again",
  encoding: "is not wholly in UTF-8, UTF-16 or ISO 8859-1. Export it again as UTF-8",
  version: "is no file of oBDS 3. Export it in that version (ADT/GEKID 2 is not read)",
  repeated: "lists a patient twice. Export it again",
};

export type ObdsReply = { table: KnownTable } | { problem: keyof typeof PROBLEMS };

export function isXml({ name, bytes }: UserFile): boolean {
  return /\.xml$/i.test(name) || /^[^<]{0,8}<.*<(?:\w+:)?oBDS\s/s.test(Buffer.from(bytes.subarray(0, 2000)).toString());
}

/** Rejects with a `TumordokuError` when the file as a whole cannot be read. A bad message costs only itself. */
export async function readObds(file: UserFile, limits: Limits): Promise<KnownTable> {
  const parser = new ParserProcess<UserFile, ObdsReply>("imports/obds/child.js", limits);
  try {
    const reply = await parser.parse(file, file.name);
    if ("table" in reply) return reply.table;
    throw new TumordokuError(`${file.name} ${PROBLEMS[reply.problem]}, ${RETRY}`);
  } finally {
    parser.stop();
  }
}
