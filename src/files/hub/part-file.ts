import { statSync } from "node:fs";
import { open, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { TumordokuError } from "../../errors.js";

export function sizeOfPart(part: string): number {
  return statSync(part, { throwIfNoEntry: false })?.size ?? 0;
}

export async function requireRoom(part: string, total: number): Promise<void> {
  const folder = dirname(part);
  const disk = await statfs(folder).catch(() => undefined);
  // Some network drives report no size. There, a full disk shows when writing.
  if (!disk?.blocks) return;
  const lacking = total - sizeOfPart(part) - disk.bavail * disk.bsize;
  if (lacking > 0) {
    throw new TumordokuError(
      `The disk of ${folder} has too little room. Free ${Math.ceil(lacking / 1e6)} MB, then run the same command again.`,
    );
  }
}

/** Appends to a part of `start` bytes, or begins it anew at 0. Gives its size afterwards. */
export async function writePart(
  part: string,
  start: number,
  chunks: AsyncIterable<Uint8Array>,
  onSize: (bytes: number) => void,
): Promise<number> {
  const file = await open(part, start > 0 ? "a" : "w");
  try {
    let size = start;
    onSize(size);
    for await (const chunk of chunks) {
      await file.writeFile(chunk);
      size += chunk.length;
      onSize(size);
    }
    // Without this, a power cut could leave an incomplete file under the final name.
    await file.sync();
    return size;
  } finally {
    await file.close();
  }
}
