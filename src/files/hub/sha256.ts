/** Null for anything else that the hub sends: git's SHA-1 for a small file, asterisks for a gated one. */
export function parseSha256(text: string | null | undefined): string | null {
  return /^(?:W\/)?"?([0-9a-f]{64})"?$/i.exec(text ?? "")?.[1]?.toLowerCase() ?? null;
}
