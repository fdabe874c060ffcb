import { access, constants, mkdir, open, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { errorCode, TumordokuError } from "../errors.js";

export type FileData = string | Uint8Array | Iterable<string>;

/** The file appears whole or not at all, and only its owner may read it. */
export function writeWholeFile(path: string, data: FileData): Promise<void> {
  return makeWholeFile(path, (part) => writeFile(part, data));
}

/** `fill` writes into an empty file beside `path`, which then takes its place. */
export async function makeWholeFile(path: string, fill: (part: string) => Promise<unknown>): Promise<void> {
  await checkWritable(path);
  const part = `${path}.${process.pid}.part`;
  try {
    await removeAbandonedParts(path);
    const file = await open(part, "wx", 0o600);
    await fill(part)
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(part, path);
  } catch (error) {
    await rm(part, { force: true }).catch(() => undefined);
    throw errorCode(error) ? notWritable(path, errorCode(error)) : error;
  }
}

export async function checkWritable(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw notWritable(path, errorCode(error));
  }
  if ((await stat(path).catch(() => undefined))?.isDirectory()) throw notWritable(path, "EISDIR");
}

/** Removes the temporary files of a killed process, since they hold patient text. */
async function removeAbandonedParts(path: string): Promise<void> {
  const [folder, prefix] = [dirname(path), `${basename(path)}.`];
  for (const name of await readdir(folder)) {
    const pid = name.startsWith(prefix) && /^(\d+)\.part(-journal)?$/.exec(name.slice(prefix.length))?.[1];
    if (pid && !isAnotherProcess(Number(pid))) await rm(join(folder, name), { force: true });
  }
}

function isAnotherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

function notWritable(path: string, code: string | undefined): TumordokuError {
  const remedy = /ENOSPC|EDQUOT|EFBIG|FULL/.test(code ?? "")
    ? "the disk is full. Make room"
    : code === "EISDIR"
      ? "it is a folder. Name a file"
      : `${code}. Close it if it is open in Excel, or choose a place that you may write to`;
  return new TumordokuError(`${path} cannot be written: ${remedy}, then run the same command again.`);
}
