import { posix } from "node:path";
import { LimitPassed, serve } from "../../files/child/serve.js";
import type { Limits } from "../../files/limits.js";
import { unpackHl7 } from "../hl7/unpack-hl7.js";
import { unpackEml } from "../mail/unpack-eml.js";
import { unpackMsg } from "../mail/unpack-msg.js";
import { problemOf, Unreadable } from "../problems.js";
import { CLUTTER } from "../unread-formats.js";
import { unpackZip } from "../zip/unpack-zip.js";
import { CONTAINERS, type Container, type UnpackRequest } from "./formats.js";
import type { Part, Unpacker, Unpacking } from "./part.js";
import { unpackJson, unpackXml } from "./unpack-markup.js";

const UNPACKERS: Record<Container, Unpacker> = {
  ".zip": unpackZip,
  ".eml": unpackEml,
  ".msg": unpackMsg,
  ".hl7": unpackHl7,
  ".cda": unpackXml,
  ".xml": unpackXml,
  ".json": unpackJson,
};
/** A forwarded mail in an archive, with an archive of messages attached, has five levels. */
const DEEPEST = 6;

serve(async (file: UnpackRequest, limits: Limits) => {
  let left = limits.maxUnpackedMb * 2 ** 20;
  const spend = (bytes: number): void => {
    left -= bytes;
    if (left < 0) throw new LimitPassed("maxUnpackedMb");
  };
  const parts = await unpack(file, spend, 1);
  if (parts && parts.length > limits.maxRows) throw new LimitPassed("maxRows");
  return { parts };
}, problemOf);

function unpackerOf(name: string): Unpacker | undefined {
  const container = CONTAINERS.find((extension) => name.toLowerCase().endsWith(extension));
  return container && UNPACKERS[container];
}

/** All files in a container and in the containers within it, which share one limit. */
async function unpack(
  { name, bytes }: UnpackRequest,
  spend: Unpacking["spend"],
  depth: number,
): Promise<Part[] | null> {
  if (depth > DEEPEST) throw new Unreadable("nested");
  const parts = await unpackerOf(name)?.(bytes, { stem: posix.parse(name).name, spend });
  if (!parts) return null;
  const all: Part[][] = [];
  for (const part of withOwnNames(parts)) {
    if (!part.isLetter && part.name.split("/").some((one) => CLUTTER.test(one))) continue;
    all.push("bytes" in part && unpackerOf(part.name) ? await unpackInner(part, spend, depth + 1) : [part]);
  }
  return all.flat();
}

async function unpackInner(
  outer: Extract<Part, { bytes: unknown }>,
  spend: Unpacking["spend"],
  depth: number,
): Promise<Part[]> {
  const { bytes, ...about } = outer;
  try {
    const parts = await unpack(outer, spend, depth);
    if (!parts) return [{ ...about, problem: outer.isLetter ? "unknown" : "skipped" }];
    return parts.map((part) => ({
      ...part,
      name: `${outer.name}/${part.name}`,
      isWhole: outer.isWhole && part.isWhole,
      // An outer message's id would stand for several documents at once.
      envelope: parts.length === 1 ? (outer.envelope ?? part.envelope) : (part.envelope ?? withoutRevision(outer)),
    }));
  } catch (error) {
    if (error instanceof LimitPassed) throw error;
    return [{ ...about, problem: problemOf(error) }];
  }
}

function withoutRevision({ envelope }: Part): Part["envelope"] {
  return envelope && { ...envelope, revision: undefined };
}

/** A name becomes part of a path. It must not lead out of its container, hold control codes or come twice. */
function withOwnNames(parts: Part[]): Part[] {
  const counts = new Map<string, number>();
  return parts.map((part) => {
    const steps = part.name.replace(/\p{Cc}/gu, "_").split(/[\\/]/);
    const name = steps.filter((step) => !/^\.{0,2}$/.test(step)).join("/") || "_";
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { ...part, name: count === 1 ? name : name.replace(/(?=\.[^./]*$)|$/, ` (${count})`) };
  });
}
