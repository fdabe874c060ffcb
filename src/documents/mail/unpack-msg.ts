import { decompressRTF } from "@kenjiuno/decompressrtf";
import msgreader, { type FieldsData } from "@kenjiuno/msgreader";
import type { CFB$Entry } from "cfb";
import { deEncapsulateSync } from "rtf-stream-parser";
import { beginningOf, decodeDeclared, decodeMarkup } from "../../files/charsets.js";
import { openCompoundFile } from "../../files/office/compound-file.js";
import type { Part, Unpacking } from "../containers/part.js";
import { Unreadable } from "../problems.js";
import { type Attachment, type Mail, mailParts } from "./mail-parts.js";

/** Reads a mail as Outlook saves it. */
export function unpackMsg(bytes: Uint8Array, { stem }: Unpacking): Promise<Part[]> {
  const streams = openCompoundFile(bytes).FileIndex;
  const reader = new msgreader.default(new Uint8Array(bytes).buffer);
  reader.parserConfig = { ansiEncoding: "windows1252" };
  const fields = reader.getFileData();
  if (fields.error !== undefined || !isComplete(fields, streams) || streams.some(isDamagedText))
    throw new Unreadable("damaged");
  const attachments = (fields.attachments ?? []).map((one): Attachment => {
    const about = {
      mediaType: one.attachMimeTag,
      isInline: one.attachmentHidden === true || one.pidContentId !== undefined,
    };
    // An attachment without data is a link or an embedded object.
    if (one.dataId === undefined && !one.innerMsgContent) return { ...about, name: one.fileName, content: "reference" };
    const { fileName, content } = reader.getAttachment(one);
    return { ...about, name: fileName, content };
  });
  const sentAt = new Date(fields.clientSubmitTime ?? fields.messageDeliveryTime ?? "").toJSON() ?? undefined;
  return mailParts({ subject: fields.subject ?? "", sentAt, body: bodyIn(fields), attachments }, stem);
}

/** The library passes over the streams to which a damaged directory no longer leads. */
function isComplete(fields: FieldsData, streams: CFB$Entry[]): boolean {
  const withInner = (mail: FieldsData): FieldsData[] => [
    mail,
    ...(mail.attachments ?? []).flatMap(({ innerMsgContentFields: inner }) => (inner ? withInner(inner) : [])),
  ];
  const mails = withInner(fields);
  const count = (pattern: RegExp): number => streams.filter(({ name }) => pattern.test(name)).length;
  return (
    mails.flatMap(({ attachments }) => attachments ?? []).length >=
      Math.max(count(/^__attach_/), count(/^__substg1.0_3701/)) &&
    mails.filter(({ body }) => body !== undefined).length >= count(/^__substg1.0_1000/)
  );
}

/** The library ends a text at its first NUL. After a lost byte, each Latin letter lies in the upper half of its character. */
function isDamagedText({ name, content }: CFB$Entry): boolean {
  if (name !== "__substg1.0_1000001F") return false;
  const text = Buffer.from(content ?? []).toString("utf16le");
  const wide = Buffer.from(text.replace(/[^\u0100-\uffff]/g, "\uffff"), "utf16le");
  return /\0[^\0]/.test(text) || /(?:\0[a-z]){4}/.test(wide.toString("latin1"));
}

/** The formatted text comes first, since the plain one shows what is struck out. */
function bodyIn({ bodyHtml, html, compressedRtf, body = "" }: FieldsData): Mail["body"] {
  if (bodyHtml ?? html) return { format: "html", text: bodyHtml ?? decodeMarkup(html ?? Buffer.of()) };
  const rtf = compressedRtf && Buffer.from(decompressRTF([...compressedRtf]));
  if (!rtf) return { format: "txt", text: body };
  if (!/\\from(?:html|text)/.test(beginningOf(rtf, 200))) return { format: "rtf", text: rtf.toString("latin1") };
  // Outlook wraps HTML and plain text in RTF.
  const { mode, text } = deEncapsulateSync(rtf, {
    decode: (bytes, encoding) => decodeDeclared(bytes, encoding),
    replaceSymbolFontChars: true,
  });
  return { format: mode === "html" ? "html" : "txt", text: String(text) };
}
