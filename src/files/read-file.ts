import type { PathLike, Stats } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { errorCode, TumordokuError } from "../errors.js";
import type { Problem } from "../wording/failures.js";
import { DocumentError } from "./document-error.js";
import { type Limits, limitsOf, pastLimit } from "./limits.js";

export const RETRY = "then run the same command again.";

export interface UserFile {
  name: string;
  bytes: Uint8Array;
}

/** `problem` completes "FILE …" with the cause and, in a second sentence, the remedy. */
export function refusal(name: string, problem: Problem): DocumentError {
  return new DocumentError(`${name} ${problem}, ${RETRY}`);
}

export const CHANGED: Problem = "changed while it was being read. Wait until it is written";

/** Refuses what is no plain file, or too large. `path` is for messages, and `location` for the file system. */
export async function statFile(path: string, limits: Limits, location: PathLike): Promise<Stats> {
  const found = await stat(location).catch((error: unknown) => Promise.reject(fileError(path, error)));
  if (!found.isFile()) {
    throw new DocumentError(`${path} is ${found.isDirectory() ? "a folder" : "not a plain file"}. Name a file.`);
  }
  if (found.size > limits.maxFileMb * 2 ** 20) throw pastLimit(path, "maxFileMb", limits);
  return found;
}

export async function readBytes(path: string, limits = limitsOf(), location: PathLike = path): Promise<Uint8Array> {
  const before = await statFile(path, limits, location);
  try {
    const bytes = await readFile(location);
    const after = await stat(location);
    if (after.mtimeMs !== before.mtimeMs || after.size !== bytes.length) throw refusal(path, CHANGED);
    return bytes;
  } catch (error) {
    throw fileError(path, error);
  }
}

export async function readUserFile(name: string): Promise<UserFile> {
  return { name, bytes: await readBytes(name) };
}

const MISSING = "does not exist. Check the path";
const FORBIDDEN = "may not be read by this user. Change its permissions";
const FILE_PROBLEMS: Record<string, Problem> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EBUSY: "is locked by another program. Close it there",
  ELOOP: "is a link that leads back to itself. Repair or remove it",
};

export function fileError(path: string, error: unknown): TumordokuError {
  if (error instanceof TumordokuError) return error;
  const code = errorCode(error) ?? "unknown cause";
  return refusal(path, FILE_PROBLEMS[code] ?? `could not be read (${code}). Check the drive`);
}
