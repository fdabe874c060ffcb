import type { Problem } from "../wording/failures.js";

/** Why a child process could not read a file or a part of one. Each completes "FILE …". */
export const PROBLEMS = {
  damaged: "is damaged or cut off. Copy or export it again",
  empty: "is empty. Save or export it again",
  locked: "is password-protected. Save an unlocked copy",
  encrypted: "is an encrypted or sealed e-mail. Open it in a mail program and save its attachments",
  misnamed: "is in another format, despite its name. Correct its extension, or open it and save it as .docx or .pdf",
  pictured: "holds a picture or an embedded file in place of text. Open it and save it as a PDF",
  outdated: "is in a format that tumordoku does not read. Save it as .docx or .pdf",
  unknown: "is in a format that tumordoku does not read. Export the letter in it as .pdf or .txt",
  compression: "is in a format that tumordoku does not read. Unpack it",
  reference: "only refers to a letter, which tumordoku never fetches. Export it with the letter embedded",
  nested: "lies within too many archives or e-mails. Unpack them",
} satisfies Record<string, Problem>;

export type ProblemCode = keyof typeof PROBLEMS;

/** Thrown by a parser that knows the cause. Any other error means damage. */
export class Unreadable extends Error {
  readonly code: ProblemCode;

  constructor(code: ProblemCode) {
    super(code);
    this.code = code;
  }
}

export function problemOf(error: unknown): ProblemCode {
  return error instanceof Unreadable ? error.code : "damaged";
}
