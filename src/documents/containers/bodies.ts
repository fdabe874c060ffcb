// Tells the format of a file that a message carries, where a name or a media type is often wrong or missing.
import { beginningOf, decodeDeclared } from "../../files/charsets.js";
import { formatBySignature } from "../../files/signatures.js";
import type { ProblemCode } from "../problems.js";
import { rtfBytes } from "../rtf/tokens.js";

/** One rendition or attachment of a letter. */
export type Body = { extension: string; bytes: Uint8Array } | { problem: ProblemCode };

const BY_BEGINNING: [RegExp, string][] = [
  [/^%PDF-/, "pdf"],
  [/^\s*\{\\rtf/, "rtf"],
  [/^\x89PNG/, "png"],
  [/^\xff\xd8\xff/, "jpg"],
  [/^(?:II\*\0|MM\0\*)/, "tif"],
  [/^PK.{28}mimetypeapplication\/vnd\.oasis\.opendocument\.text/s, "odt"],
  [/^(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)[\s>]/i, "html"],
  [/^(?:\xef\xbb\xbf)?\s*<.*<(?:\w+:)?ClinicalDocument\b|^\s*<ClinicalDocument\b/s, "cda"],
];
/** By the media type, or by HL7's type and subtype. */
const BY_TYPE: [RegExp, string][] = [
  [/pdf/, "pdf"],
  [/rtf/, "rtf"],
  [/html/, "html"],
  [/wordprocessingml|docx/, "docx"],
  [/msword|\bdoc$/, "doc"],
  [/spreadsheetml/, "xlsx"],
  [/zip/, "zip"],
  [/rfc822/, "eml"],
  [/hl7-?v2/, "hl7"],
  [/xml|cda/, "xml"],
  [/json/, "json"],
  [/csv/, "csv"],
  [/plain|^te?xt\/?$/, "txt"],
];

export function bodyOf(bytes: Uint8Array, mediaType = ""): Extract<Body, { bytes: unknown }> {
  const [type = "", charset] = mediaType.toLowerCase().split(/;\s*charset="?([\w-]+)/);
  const beginning = beginningOf(bytes, 1024);
  const [, extension = "bin"] =
    BY_BEGINNING.find(([pattern]) => pattern.test(beginning)) ?? BY_TYPE.find(([pattern]) => pattern.test(type)) ?? [];
  const isText = charset !== undefined && (extension === "txt" || extension === "html");
  return { extension, bytes: isText ? Buffer.from(decodeDeclared(bytes, charset)) : bytes };
}

/** Text that a message holds in its own character set. Some systems put RTF or HTML there. */
export function textBody(text: string): Body {
  if (/^\s*\{\\rtf/.test(text)) return { extension: "rtf", bytes: rtfBytes(text) };
  if (holdsBase64(text)) return { problem: "damaged" };
  return { extension: /<\/(?:p|div|html|table|li)>|<br ?\/?>/i.test(text) ? "html" : "txt", bytes: Buffer.from(text) };
}

/** Node's decoder passes over what is not Base64, which would hide damage. */
export function base64Body(written: string, mediaType?: string): Body {
  const data = written.replace(/\s+/g, "").replace(/={1,2}$/, "");
  if (data === "") return { problem: "empty" };
  if (/[^\w+/-]/.test(data) || data.length % 4 === 1) return { problem: "damaged" };
  return bodyOf(Buffer.from(data, "base64"), mediaType);
}

/** Whether a text or a file is still encoded within the text, since what said so is damaged. A key or a signature is neither. */
export function holdsBase64(text: string): boolean {
  const isContent = (bytes: Buffer): boolean =>
    formatBySignature(bytes) !== undefined ||
    (/^(?=.*\s)[\s -~\p{L}\uFFFD]+$/su.test(String(bytes)) && bytes.filter((byte) => byte > 0x7f).length < 7);
  // A picture within HTML, and the target of a link, are where they belong.
  const runs = text.replace(/(?:data|https?):[^"'\s>]*/g, "").match(/[A-Za-z\d+/]{60,}/g) ?? [];
  return runs.some((run) =>
    [0, 1, 2, 3].some((start) => isContent(Buffer.from(run.slice(start, start + 56), "base64"))),
  );
}
