import { stat } from "node:fs/promises";
import { errorCode, TumordokuError } from "../errors.js";
import { sha256OfFile } from "../files/hash.js";
import { downloadFile, type Progress } from "../files/hub/download.js";
import { isDownloaded, type KnownModel, knownModel, modelPath } from "./known-models.js";

export interface PullStart {
  model: KnownModel;
  path: string;
  /** A file of the wrong size or hash lies at `path`. It stays until the new one is verified. */
  replaces: boolean;
}

export interface PullOptions {
  /** Called before the network is used, and only if it is. */
  onStart?: (start: PullStart) => void;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** Gives the path of the model's file, and downloads it unless it is complete. */
export async function pullModel(name: string, { onStart, onProgress, signal }: PullOptions = {}): Promise<string> {
  const model = knownModel(name);
  const path = modelPath(model);
  const present = isDownloaded(model);
  if (present && (await matchesList(model, path, signal))) return path;

  onStart?.({ model, path, replaces: present });
  await downloadFile(
    { type: "model", id: model.repo, revision: model.revision },
    { path: model.file, bytes: model.bytes, sha256: model.sha256 },
    path,
    { onProgress, signal },
  );
  return path;
}

/** A file may have been brought by hand. Where the list pins nothing, it is taken as it is. */
async function matchesList(model: KnownModel, path: string, signal?: AbortSignal): Promise<boolean> {
  try {
    const { size } = await stat(path);
    if (size === 0 || (model.bytes !== null && size !== model.bytes)) return false;
    return model.sha256 === null || (await sha256OfFile(path, signal)) === model.sha256.toLowerCase();
  } catch (error) {
    const code = errorCode(error);
    if (!code) throw error;
    throw new TumordokuError(`${path} cannot be read (${code}). Check its permissions.`);
  }
}
