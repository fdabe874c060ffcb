import type { Revision } from "../document.js";
import type { Body } from "./bodies.js";
import type { Envelope, Part } from "./part.js";

/** A letter in an HL7, CDA or FHIR message. */
export interface SentLetter extends Omit<Envelope, "revision"> {
  /** Absent where the message gives the letter no id. */
  version: Omit<Revision, "part" | "parts"> | undefined;
  bodies: Body[];
}

/** With a problem in the place of each that cannot be had. */
export type Letters = (SentLetter | { problem: "damaged" | "unknown" | "skipped" })[];

/** Stands in for the text of a cancelled letter, which no longer counts even if it is sent along. */
const CANCELLATION: Body = { extension: "txt", bytes: Buffer.from("Der Absender hat dieses Dokument storniert.") };

/** Each body becomes a document of its own: `befund-2.pdf` is the second of the file `befund`. */
export function partsOf(letters: Letters, stem: string): Part[] {
  const parts = letters.flatMap((letter): Part[] => {
    if ("problem" in letter) return [{ name: "", problem: letter.problem }];
    const { patient, header, version } = letter;
    const bodies: Body[] = header.isCancelled ? [CANCELLATION] : letter.bodies;
    if (bodies.length === 0) return [{ name: "", envelope: { patient, header }, problem: "reference" }];
    return bodies.map((body, part) => {
      const revision = version && { ...version, part, parts: header.isCancelled ? 0 : bodies.length };
      const envelope = { patient, header, revision };
      return "problem" in body
        ? { name: "", envelope, problem: body.problem }
        : { name: `.${body.extension}`, envelope, bytes: body.bytes, isLetter: true };
    });
  });
  const isWhole = parts.length === 1;
  return parts.map((part, index) => ({
    ...part,
    isWhole,
    name: `${stem}${isWhole ? "" : `-${index + 1}`}${part.name}`,
  }));
}
