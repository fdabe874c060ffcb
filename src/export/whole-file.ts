import { access, constants, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { errorCode, TumordokuError } from "../errors.js";

/** The file appears whole or not at all, and only its owner may read it. */
export async function writeWholeFile(path: string, data: string | Uint8Array): Promise<void> {
  await checkWritable(path);
  // A fixed name, so that the next attempt removes what a killed one left.
  const part = `${path}.part`;
  try {
    await rm(part, { force: true });
    await writeFile(part, data, { mode: 0o600, flag: "wx", flush: true });
    await rename(part, path);
  } catch (error) {
    await rm(part, { force: true }).catch(() => undefined);
    throw notWritable(path, error);
  }
}

export async function checkWritable(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw notWritable(path, error);
  }
}

function notWritable(path: string, error: unknown): TumordokuError {
  const remedy =
    errorCode(error) === "ENOSPC"
      ? "the disk is full. Make room"
      : `${errorCode(error)}. Close it if it is open in Excel, or choose a place that you may write to`;
  return new TumordokuError(`${path} cannot be written: ${remedy}, then run the same command again.`);
}
