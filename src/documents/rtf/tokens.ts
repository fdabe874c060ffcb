import { Tokenize } from "rtf-stream-parser";

export type Token =
  | { kind: "open" | "close" }
  | { kind: "control"; word: string; value: number | undefined }
  /** In the code page of the current font. */
  | { kind: "bytes"; bytes: Buffer };

/** The library's `TokenType`, which it does not export. */
const [GROUP_START, GROUP_END, CONTROL] = [0, 1, 2];

interface LibraryToken {
  type: number;
  word?: string;
  param?: number;
  data?: Buffer;
}

export function eachToken(rtf: Uint8Array, take: (token: Token) => void): void {
  const tokenizer = new Tokenize();
  // Taking the tokens before they enter the stream keeps the reading synchronous.
  tokenizer.push = ({ type, word = "", param, data }: LibraryToken): boolean => {
    if (type === GROUP_START || type === GROUP_END) take({ kind: type === GROUP_START ? "open" : "close" });
    else if (type === CONTROL && word !== "'") take({ kind: "control", word, value: param });
    else if (data) take({ kind: "bytes", bytes: data });
    return true;
  };
  tokenizer.__transform(Buffer.from(rtf.buffer, rtf.byteOffset, rtf.byteLength), undefined);
  tokenizer._flushToken();
}

/** RTF that has been decoded with the file around it. Its code page no longer holds, so other signs than ASCII are escaped. */
export function rtfBytes(rtf: string): Uint8Array {
  return Buffer.from(rtf.replace(/[\u0080-\uffff]/g, (sign) => `{\\uc0\\u${sign.charCodeAt(0)}}`));
}
