import type { TumordokuError } from "../../errors.js";
import { refusal } from "../read-file.js";
import { formatBySignature, isCompoundFile } from "../signatures.js";

export type OfficeFormat = "docx" | "xlsx";

/** The child process answers with a code, since a library's error message could quote the letter. */
export type OfficeProblem = "damaged" | "other-format";

const ENCRYPTED = Buffer.from("EncryptedPackage", "utf16le");

export function officeRefusal(name: string, format: OfficeFormat, problem: OfficeProblem): TumordokuError {
  return refusal(
    name,
    problem === "damaged"
      ? "is damaged or cut off. Copy or export it again"
      : `is another kind of archive or Office file, despite its name. Open it and save it as .${format}`,
  );
}

/** Refuses a file that is not a ZIP archive. */
export function checkOfficeEnvelope(bytes: Uint8Array, name: string, format: OfficeFormat): void {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) return;
  if (bytes.every((byte) => byte <= 0x20)) throw refusal(name, "is empty. Save or export it again");
  if (isCompoundFile(bytes) && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).includes(ENCRYPTED)) {
    throw refusal(name, "is password-protected. Save an unlocked copy");
  }
  const actual = formatBySignature(bytes);
  const found = actual ? `is ${actual}, despite its name` : `is damaged, or no ${format} file`;
  throw refusal(name, `${found}. Correct its extension, or open it and save it as .${format}`);
}
