import type { Header } from "../../text/header.js";
import type { Revision } from "../document.js";
import type { ProblemCode } from "../problems.js";

/** What a message says about the letter in it. */
export interface Envelope {
  patient: string | null;
  header: Header;
  revision?: Revision | undefined;
}

/** A file in an archive or a message. `skipped` is one that is known to hold no letter. */
export type Part = {
  /** Its path within the container, whose extension tells its format. */
  name: string;
  /** It is all that its message holds, and goes by the message's path. */
  isWhole?: boolean;
  envelope?: Envelope | undefined;
  /** It was sent as a letter, so that it fails if its format is not read. */
  isLetter?: boolean;
} & ({ bytes: Uint8Array } | { problem: ProblemCode | "skipped" });

export interface Unpacking {
  /** The container's name without its extension. */
  stem: string;
  /** Counts unpacked bytes, and throws `LimitPassed` when they are too many. */
  spend(bytes: number): void;
}

/** Null for an XML or JSON file of another kind. Throws if the container is damaged. */
export type Unpacker = (bytes: Uint8Array, unpacking: Unpacking) => Part[] | null | Promise<Part[] | null>;
