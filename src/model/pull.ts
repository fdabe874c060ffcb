import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { errorCode, TumordokuError } from "../errors.js";
import { sha256OfFile } from "../files/hash.js";
import { downloadFile, type Progress } from "../files/hub/download.js";
import { type KnownModel, knownModel, type ModelFile, modelFiles, modelPath } from "./known-models.js";

export interface PullStart {
  model: KnownModel;
  path: string;
  /** Of this file, if the list gives it. */
  bytes: number | null;
  /** Which of the model's files this is, from 1, and how many it has. */
  part: number;
  parts: number;
  /** A file of the wrong size or hash lies at `path`. It stays until the new one is verified. */
  replaces: boolean;
}

export interface PullOptions {
  /** Called before each file that is downloaded. The progress that follows is that file's. */
  onStart?: (start: PullStart) => void;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** Gives the path of the model's file or first part, and downloads each part that is not complete. */
export async function pullModel(name: string, { onStart, onProgress, signal }: PullOptions = {}): Promise<string> {
  const model = knownModel(name);
  const repo = { type: "model", id: model.repo, revision: model.revision } as const;
  const files = modelFiles(model);
  for (const [index, listed] of files.entries()) {
    const { file, path, bytes, sha256 } = listed;
    const present = existsSync(path);
    if (present && (await matchesList(listed, signal))) continue;
    onStart?.({ model, path, bytes, part: index + 1, parts: files.length, replaces: present });
    await downloadFile(repo, { path: file, bytes, sha256 }, path, { onProgress, signal });
  }
  return modelPath(model);
}

/** A file may have been brought by hand. Where the list pins nothing, it is taken as it is. */
async function matchesList({ path, bytes, sha256 }: ModelFile, signal?: AbortSignal): Promise<boolean> {
  try {
    const found = await stat(path);
    if (!found.isFile() || found.size === 0 || (bytes !== null && found.size !== bytes)) return false;
    return sha256 === null || (await sha256OfFile(path, signal)) === sha256.toLowerCase();
  } catch (error) {
    const code = errorCode(error);
    if (!code) throw error;
    throw new TumordokuError(`${path} cannot be read (${code}). Check its permissions.`);
  }
}
