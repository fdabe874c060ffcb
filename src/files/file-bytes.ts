import { closeSync, fstatSync, openSync, type PathLike, readSync, type Stats } from "node:fs";
import type { Limits } from "./limits.js";
import { CHANGED, fileError, readBytes, refusal, statFile } from "./read-file.js";

/** A file on disk or in memory. Nothing is read until it is asked for, and it can be read again and again. */
export interface FileBytes {
  size(): Promise<number>;
  whole(): Promise<Uint8Array>;
  /** Going through the chunks throws a `TumordokuError` if the file has changed since this call. */
  chunks(): Promise<Iterable<Uint8Array>>;
}

const CHUNK = 2 ** 18;

export function bytesInMemory(bytes: Uint8Array): FileBytes {
  function* chunks(): Generator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += CHUNK) yield bytes.subarray(at, at + CHUNK);
  }
  return {
    size: async () => bytes.length,
    whole: async () => bytes,
    chunks: async () => ({ [Symbol.iterator]: chunks }),
  };
}

/** `path` is for messages, and `location` for the file system. */
export function bytesOnDisk(path: string, limits: Limits, location: PathLike = path): FileBytes {
  function* chunks(first: Stats): Generator<Uint8Array> {
    for (let at = 0; at < first.size; ) {
      const chunk = readChunk(path, location, first, at);
      at += chunk.length;
      yield chunk;
    }
  }
  return {
    size: async () => (await statFile(path, limits, location)).size,
    whole: () => readBytes(path, limits, location),
    chunks: async () => {
      const first = await statFile(path, limits, location);
      return { [Symbol.iterator]: () => chunks(first) };
    },
  };
}

/** The file is not held open between chunks, since a reader may pause for hours or never finish. */
function readChunk(path: string, location: PathLike, first: Stats, at: number): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(location, "r");
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK, first.size - at));
    const length = readSync(descriptor, chunk, 0, chunk.length, at);
    const { size, mtimeMs } = fstatSync(descriptor);
    if (length === 0 || size !== first.size || mtimeMs !== first.mtimeMs) throw refusal(path, CHANGED);
    return chunk.subarray(0, length);
  } catch (error) {
    throw fileError(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
