import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { GgmlType, type GgufTensorInfo } from "node-llama-cpp";

const BYTES_IN_F32 = 4;

/**
 * Hashes the weights of the last normalisation. Training changes them, but converters and quantisers store them as
 * 32-bit floats, so every GGUF of one model has the same. Undefined where a file has no such tensor.
 */
export async function fingerprintOf(parts: string[], tensors: readonly GgufTensorInfo[]): Promise<string | undefined> {
  const tensor = tensors.find(({ name, ggmlType }) => name === "output_norm.weight" && ggmlType === GgmlType.F32);
  const part = tensor && parts[tensor.filePart - 1];
  if (!tensor || !part) return undefined;
  const weights = Buffer.alloc(BYTES_IN_F32 * Number(tensor.dimensions[0]));
  const file = await open(part);
  await file.read(weights, 0, weights.length, Number(tensor.fileOffset)).finally(() => file.close());
  return createHash("sha256").update(weights).digest("hex");
}
