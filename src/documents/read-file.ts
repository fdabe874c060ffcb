import { readFile, stat } from "node:fs/promises";
import { errorCode, TumordokuError } from "../errors.js";

export const RETRY = "then run the same command again.";

const MAX_MEGABYTES = 256;

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) {
      throw new TumordokuError(`${path} is ${stats.isDirectory() ? "a folder" : "not a plain file"}. Name a file.`);
    }
    if (stats.size > MAX_MEGABYTES * 2 ** 20) {
      throw new TumordokuError(`${path} is larger than ${MAX_MEGABYTES} MB. Split it, ${RETRY}`);
    }
    return await readFile(path);
  } catch (error) {
    throw fileError(path, error);
  }
}

export function fileError(path: string, error: unknown): TumordokuError {
  if (error instanceof TumordokuError) return error;
  const code = errorCode(error);
  switch (code) {
    case "ENOENT":
    case "ENOTDIR":
      return new TumordokuError(`${path} does not exist. Check the path, ${RETRY}`);
    case "EACCES":
    case "EPERM":
      return new TumordokuError(`${path} may not be read by this user. Change its permissions, ${RETRY}`);
    case "EBUSY":
      return new TumordokuError(`${path} is locked by another program. Close it there, ${RETRY}`);
    case "ELOOP":
      return new TumordokuError(`${path} is a link that leads back to itself. Repair or remove it, ${RETRY}`);
    default:
      return new TumordokuError(`${path} could not be read (${code ?? "unknown cause"}). Check the drive, ${RETRY}`);
  }
}
