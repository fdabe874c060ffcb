import { extname } from "node:path";
import { beginningOf } from "../../files/charsets.js";
import { mayNameTumor } from "../../text/headings.js";
import { bodyOf, holdsBase64 } from "../containers/bodies.js";
import { dateOf, NO_HEADER } from "../containers/headers.js";
import type { Part } from "../containers/part.js";
import { LARGE_PICTURE } from "../flow/layout.js";
import { htmlToText } from "../html/html-flow.js";
import type { ProblemCode } from "../problems.js";
import { rtfToText } from "../rtf/rtf-flow.js";

export interface Attachment {
  name: string | undefined;
  mediaType: string | undefined;
  /** It is shown within the mail's text. */
  isInline: boolean;
  content: Uint8Array | ProblemCode;
}

export interface Mail {
  subject: string;
  /** In ISO form. */
  sentAt: string | undefined;
  body: { format: "html" | "rtf" | "txt"; text: string };
  attachments: Attachment[];
}

/** Signatures, keys, business cards and appointments. */
const NO_LETTER = /\.(?:p7s|sig|vcf|ics)$|-signature|pgp-keys|vcard|text\/calendar/i;
const SEALED = /\.(?:p7m|pgp|gpg)$|pkcs7-mime|pgp-encrypted|multipart\/signed/i;
const PIXELS_PER_CM = 96 / 2.54;

/** The mail's own text is a document, and so is each attachment. Only the text is dated by the mail. */
export async function mailParts(mail: Mail, stem: string): Promise<Part[]> {
  const attachments = await Promise.all(
    mail.attachments.map((one, index) => attachmentPart(one, `${stem}-${index + 1}`)),
  );
  const { format, text } = mail.body;
  const shown = { html: htmlToText, rtf: rtfToText, txt: String }[format](text);
  if (shown?.trim() === "" && !mayNameTumor(mail.subject))
    return attachments.some((part) => !("problem" in part && part.problem === "skipped"))
      ? attachments
      : [{ name: stem, problem: "empty" }, ...attachments];
  const envelope = { patient: null, header: { ...NO_HEADER, date: dateOf(mail.sentAt) } };
  const own = { name: `${stem}.${format}`, bytes: withSubject(mail), envelope, isWhole: attachments.length === 0 };
  return [own, ...attachments];
}

function withSubject({ subject, body: { format, text } }: Mail): Uint8Array {
  if (subject.trim() === "") return Buffer.from(text, format === "rtf" ? "latin1" : "utf8");
  const escaped = (form: (code: number) => string): string =>
    subject.replace(/[^\w ]/g, (sign) => form(sign.charCodeAt(0)));
  if (format === "rtf")
    return Buffer.from(`{\\rtf1\\uc0 ${escaped((code) => `\\u${code} `)}\\par\\par}${text}`, "latin1");
  return Buffer.from(
    format === "html" ? `<p>${escaped((code) => `&#${code};`)}</p><br>${text}` : `${subject}\n\n${text}`,
  );
}

async function attachmentPart({ name, mediaType = "", isInline, content }: Attachment, standIn: string): Promise<Part> {
  const given = name?.replace(/[\\/]/g, "_").replace(/^[.~]+/, "") || standIn;
  const is = (pattern: RegExp): boolean => pattern.test(given) || pattern.test(mediaType);
  if (typeof content === "string") return { name: given, problem: content };
  if (is(SEALED)) return { name: given, problem: "encrypted" };
  if (is(NO_LETTER) || (isInline && (await isOrnament(content)))) return { name: given, problem: "skipped" };
  if (holdsBase64(beginningOf(content, 200))) return { name: given, problem: "damaged" };
  const hasExtension = name !== undefined && /^\.[a-z][a-z\d]{1,5}$/i.test(extname(given));
  const { extension, bytes } = bodyOf(content, mediaType);
  return { name: hasExtension ? given : `${given}.${extension}`, bytes, isLetter: true };
}

/** A picture that is too small for a list of diagnoses, as a logo is. */
async function isOrnament(bytes: Uint8Array): Promise<boolean> {
  const { default: sharp } = await import("sharp");
  try {
    const { width, height } = await sharp(bytes).metadata();
    return (width * height) / PIXELS_PER_CM ** 2 <= LARGE_PICTURE;
  } catch {
    return false;
  }
}
