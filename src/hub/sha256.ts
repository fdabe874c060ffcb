import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";

export async function sha256OfFile(path: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
    signal?.throwIfAborted();
    hash.update(chunk);
  }
  return hash.digest("hex");
}

/** Null for what the hub also gives in a hash's place: git's SHA-1 for a small file, asterisks for a gated one. */
export function parseSha256(text: string | null | undefined): string | null {
  return /^(?:W\/)?"?([0-9a-f]{64})"?$/i.exec(text ?? "")?.[1]?.toLowerCase() ?? null;
}
