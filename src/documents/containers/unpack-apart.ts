import { basename } from "node:path";
import { parserApart } from "../../files/child/parser-apart.js";
import { sha256 } from "../../files/hash.js";
import type { Limits } from "../../files/limits.js";
import { refusal } from "../../files/read-file.js";
import { PROBLEMS, type ProblemCode } from "../problems.js";
import type { UnpackRequest } from "./formats.js";
import type { Part } from "./part.js";

const parse = parserApart<UnpackRequest, { parts: Part[] | null } | { problem: ProblemCode }>(
  "documents/containers/child.js",
);

/** A part whose bytes are fetched when they are needed. */
export type ListedPart = Omit<Part, "bytes" | "problem"> &
  ({ beginning: Uint8Array; load(): Promise<Uint8Array> } | Pick<Extract<Part, { problem: unknown }>, "problem">);

/**
 * The parts of the container that was last needed. A batch lists all its documents first and then loads them in order,
 * so each container is unpacked twice at most, and a folder of them is never in memory at once.
 */
let recent: { key: string; parts: Promise<Part[] | null>; timer: NodeJS.Timeout } | undefined;
const KEPT_MS = 300_000;

function keep(key: string, parts: Promise<Part[] | null>): Promise<Part[] | null> {
  clearTimeout(recent?.timer);
  const forget = (): void => {
    recent = undefined;
  };
  recent = { key, parts, timer: setTimeout(forget, KEPT_MS).unref() };
  return parts;
}

/** Null for an XML or JSON file that holds no letter. */
export async function listParts(
  path: string,
  load: () => Promise<Uint8Array>,
  limits: Limits,
): Promise<ListedPart[] | null> {
  let hash: string | undefined;
  const unpack = async (): Promise<Part[] | null> => {
    const bytes = await load();
    const now = sha256(bytes);
    hash ??= now;
    if (now !== hash) throw refusal(path, "changed while it was being read. Wait until it is written");
    const reply = await parse({ name: basename(path), bytes }, path, limits);
    if ("problem" in reply) throw refusal(path, PROBLEMS[reply.problem]);
    return reply.parts;
  };
  const parts = await unpack();
  const key = `${hash} ${path}`;
  keep(key, Promise.resolve(parts));
  const loaderOf = (index: number) => async (): Promise<Uint8Array> => {
    const part = (await keep(key, recent?.key === key ? recent.parts : unpack()))?.[index];
    if (!part || !("bytes" in part)) throw refusal(path, PROBLEMS.damaged);
    return part.bytes;
  };
  return parts?.map((part, index) => listed(part, loaderOf(index))) ?? null;
}

function listed(part: Part, load: () => Promise<Uint8Array>): ListedPart {
  if (!("bytes" in part)) return part;
  const { bytes, ...about } = part;
  return { ...about, beginning: Uint8Array.from(bytes.subarray(0, 8)), load };
}
