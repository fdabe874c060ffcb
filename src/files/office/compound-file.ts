import CFB, { type CFB$Container } from "cfb";

/** The container of .doc and .msg files. Call it in a child process. Throws if it is damaged. */
export function openCompoundFile(bytes: Uint8Array): CFB$Container {
  return CFB.parse(Buffer.from(bytes));
}
