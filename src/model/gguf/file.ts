import { open, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { GgufInsights, readGgufFileInfo } from "node-llama-cpp";
import { errorCode } from "../../errors.js";
import { sha256, sha256OfFile } from "../../files/hash.js";
import { type HashCache, ModelUnavailableError } from "../language-model.js";
import { partsOf, SPLIT } from "../split-files.js";
import type { Engine } from "./engine.js";
import { fingerprintOf } from "./fingerprint.js";

/** What can be known of a model without loading its weights. */
export interface GgufFile {
  name: string;
  /** Every part of a split model, in order. */
  parts: [string, ...string[]];
  bytes: number;
  fingerprint: string | undefined;
  trainedContextSize: number | null;
  chatTemplate: string | null;
  bos: string;
  eos: string;
  /** The strings that the tokenizer would turn into control tokens. */
  specialTokens: string[];
}

/** GGUF's token types unknown, control and user-defined. */
const SPECIAL_TYPES = [2, 3, 4];

export async function readGgufFile(path: string, { llama }: Engine): Promise<GgufFile> {
  const parts = partsOf(path);
  let bytes = 0;
  for (const part of parts) bytes += await checkedSize(part);
  const damaged = new ModelUnavailableError(
    `The model ${path} is truncated or damaged. Download or copy it again, then run the same command again.`,
  );
  const info = await readGgufFileInfo(resolve(parts[0]), { sourceType: "filesystem", logWarnings: false }).catch(() => {
    throw damaged;
  });
  const weights = await GgufInsights.from(info, llama).then(
    (insights) => insights.modelSize,
    () => 0,
  );
  const { tokenizer } = info.metadata;
  const headers = info.totalMetadataSize + (info.totalTensorInfoSize ?? 0);
  if (weights === 0 || !tokenizer?.ggml?.tokens || bytes < headers + weights) throw damaged;

  const { tokens, token_type: types, bos_token_id: bos, eos_token_id: eos } = tokenizer.ggml;
  return {
    name: basename(path)
      .replace(SPLIT, "")
      .replace(/\.gguf$/i, ""),
    parts,
    bytes,
    fingerprint: await fingerprintOf(parts, info.fullTensorInfo ?? []),
    trainedContextSize: info.architectureMetadata?.context_length ?? null,
    chatTemplate: tokenizer.chat_template ?? null,
    bos: tokens[bos ?? -1] ?? "",
    eos: tokens[eos ?? -1] ?? "",
    // llama.cpp treats some `<…>` tokens as special by their name alone.
    specialTokens: tokens.filter((token, id) => SPECIAL_TYPES.includes(types?.[id] ?? 1) || /^<.+>$/.test(token)),
  };
}

async function checkedSize(path: string): Promise<number> {
  const magic = Buffer.alloc(4);
  try {
    const file = await open(path);
    await file.read(magic).finally(() => file.close());
  } catch (error) {
    const cause = errorCode(error) === "ENOENT" ? "does not exist" : `cannot be read (${errorCode(error)})`;
    throw new ModelUnavailableError(`The model file ${path} ${cause}. Give --model the path of a readable GGUF file.`);
  }
  if (magic.toString("latin1") !== "GGUF") {
    throw new ModelUnavailableError(`${path} is not a GGUF file. Give --model a model in the GGUF format.`);
  }
  return (await stat(path)).size;
}

/** The file's SHA-256; for a split model, the SHA-256 of its parts' hashes. */
export async function hashGguf({ parts }: GgufFile, cache?: HashCache): Promise<string> {
  const hashes: string[] = [];
  for (const part of parts) {
    const { size, mtimeNs, ctimeNs, ino } = await stat(part, { bigint: true });
    const stamp = [resolve(part), size, mtimeNs, ctimeNs, ino].join("|");
    const hash = cache?.get(stamp) ?? (await sha256OfFile(part));
    cache?.set(stamp, hash);
    hashes.push(hash);
  }
  return hashes.length === 1 ? hashes.join("") : sha256(hashes.join(""));
}
