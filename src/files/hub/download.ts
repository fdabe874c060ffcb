import { mkdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { errorCode, TumordokuError } from "../../errors.js";
import { sha256OfFile } from "../hash.js";
import { BrokenTransfer, broken, diskFailure } from "./failures.js";
import { type ListedFile, listFiles, parseSha256 } from "./list-files.js";
import { requireRoom, sizeOfPart, writePart } from "./part-file.js";
import { fileUrl, type Repo } from "./repo.js";
import { type Answer, type RequestOptions, request } from "./request.js";

/** A size or hash given here overrides what the hub reports. */
export type WantedFile = Partial<ListedFile> & { path: string };

export interface Progress {
  /** Includes the bytes of an earlier attempt, and falls to 0 if the server cannot resume. */
  received: number;
  total: number | null;
}

export interface DownloadOptions extends RequestOptions {
  onProgress?: (progress: Progress) => void;
}

interface Download extends DownloadOptions {
  repo: Repo;
  file: WantedFile;
  url: URL;
  part: string;
}

const MAX_FRUITLESS_ATTEMPTS = 2;

/** `destination` appears only once its hash is right. Until then the bytes lie in `destination.part`. */
export async function downloadFile(
  repo: Repo,
  file: WantedFile,
  destination: string,
  options: DownloadOptions = {},
): Promise<void> {
  const url = fileUrl(repo, file.path);
  const part = `${destination}.part`;
  try {
    await mkdir(dirname(destination), { recursive: true });
    await completePart({ ...options, repo, file, url, part });
    await rename(part, destination);
  } catch (error) {
    options.signal?.throwIfAborted();
    const code = errorCode(error);
    const failure = code ? diskFailure(dirname(destination), code) : error;
    if (!(failure instanceof TumordokuError)) throw error;
    throw new TumordokuError(
      `${file.path} could not be downloaded. ${failure.message}\nOr fetch ${url} by hand and save it as ${destination}`,
    );
  }
}

/** Resumes a broken transfer, for as long as each attempt brings more bytes. */
async function completePart(download: Download): Promise<void> {
  let most = sizeOfPart(download.part);
  for (let fruitless = 0; ; ) {
    try {
      return await attempt(download);
    } catch (error) {
      if (!(error instanceof BrokenTransfer)) throw error;
      const size = sizeOfPart(download.part);
      fruitless = size > most ? 0 : fruitless + 1;
      most = Math.max(most, size);
      if (fruitless === MAX_FRUITLESS_ATTEMPTS) throw error;
    }
  }
}

async function attempt(download: Download): Promise<void> {
  const { url, part, signal, stallMs } = download;
  const from = sizeOfPart(part);
  const { sha256, received } = await request(url, { from, signal, stallMs }, async (answer) => {
    const sha256 = await expectedHash(download, answer);
    return { sha256, received: await receive(download, answer, from) };
  });
  if ((await sha256OfFile(part, signal)) === sha256) return;
  await rm(part);
  if (!received && from > 0) return attempt(download);
  throw new TumordokuError(`Its SHA-256 is not ${sha256}, so it was deleted. Run the same command again.`);
}

/** False if the server cannot continue the partial file, which is then either complete or useless. */
async function receive({ file, url, part, onProgress }: Download, answer: Answer, from: number): Promise<boolean> {
  if (answer.status === 416) return false;
  const range = /^bytes (\d+)-\d+\/(\d+|\*)$/.exec(answer.header("content-range") ?? "");
  const start = answer.status === 206 ? Number(range?.[1]) : 0;
  if (start !== 0 && start !== from) return false;

  const offered =
    byteCount(answer.status === 206 ? range?.[2] : answer.header("content-length")) ??
    byteCount(answer.header("x-linked-size"));
  // Checked before writing, so that a proxy's login page does not replace a part.
  if (file.bytes && offered !== null && offered !== file.bytes) throw otherFile(`${offered} bytes`, `${file.bytes}`);
  const total = offered ?? file.bytes ?? null;
  if (total !== null) await requireRoom(part, total);

  const size = await writePart(part, start, answer.body, (received) => onProgress?.({ received, total }));
  if (total !== null && size < total) throw broken(url, "broke off");
  return true;
}

async function expectedHash({ repo, file, signal, stallMs }: Download, answer: Answer): Promise<string> {
  const pinned = file.sha256?.toLowerCase();
  const linked = parseSha256(answer.header("x-linked-etag"));
  if (pinned && linked && pinned !== linked) throw otherFile(`SHA-256 ${linked}`, pinned);
  const sha256 =
    pinned ?? linked ?? (await listFiles(repo, { signal, stallMs })).find(({ path }) => path === file.path)?.sha256;
  if (!sha256) throw new TumordokuError("The hub gives no SHA-256 for it, so it could not be verified.");
  return sha256;
}

function otherFile(found: string, expected: string): TumordokuError {
  return new TumordokuError(
    `The server offers a file with ${found}, not ${expected}. The file has changed, or a proxy answers in its place.`,
  );
}

function byteCount(header: string | null | undefined): number | null {
  return header && /^\d+$/.test(header) ? Number(header) : null;
}
