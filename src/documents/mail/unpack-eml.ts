import PostalMime, { type Email } from "postal-mime";
import { beginningOf } from "../../files/charsets.js";
import { mayNameTumor } from "../../text/headings.js";
import { holdsBase64 } from "../containers/bodies.js";
import type { Part, Unpacking } from "../containers/part.js";
import { Unreadable } from "../problems.js";
import { mailParts } from "./mail-parts.js";

export async function unpackEml(bytes: Uint8Array, { stem }: Unpacking): Promise<Part[]> {
  const raw = bytes.subarray(beginningOf(bytes, 3) === "\xef\xbb\xbf" ? 3 : 0);
  const mail = await PostalMime.parse(raw, { forceRfc822Attachments: true });
  if (!mail.headers.some(({ key }) => /^(?:from|date|subject|mime-version)$/.test(key)))
    throw new Unreadable("damaged");
  const parts = await mailParts(
    {
      subject: mail.subject ?? "",
      sentAt: sentDay(mail),
      body: mail.html === undefined ? { format: "txt", text: mail.text ?? "" } : { format: "html", text: mail.html },
      attachments: mail.attachments.map(({ filename, mimeType, related, disposition, content }) => ({
        name: filename ?? undefined,
        mediaType: mimeType,
        isInline: related === true || disposition === "inline",
        content: typeof content === "string" ? Buffer.from(content) : new Uint8Array(content),
      })),
    },
    stem,
  );
  return isIntact(mail, beginningOf(raw, raw.length))
    ? parts
    : [...parts, { name: `${stem}-rest`, problem: "damaged" }];
}

/** The day by the sender's clock. The library gives the time in UTC. */
function sentDay({ headers }: Email): string | undefined {
  const day = /\d{1,2} [a-z]{3} \d{4}/i.exec(headers.find(({ key }) => key === "date")?.value ?? "")?.[0];
  return new Date(`${day} UTC`).toJSON() ?? undefined;
}

/** The library makes what it can of a damaged mail, and says nothing of the rest. */
function isIntact({ headers, text = "", html = "" }: Email, raw: string): boolean {
  // Only the last boundary shows that a mail of several parts is not cut off.
  const boundaries = [...raw.matchAll(/^(?:content-type:[^\n]*|[ \t][^\n]{0,200})\bboundary="?([^"\s;]+)/gim)];
  if (boundaries.slice(0, 100).some(([, boundary]) => !raw.includes(`--${boundary}--`))) return false;
  // Where a boundary or an empty line is lost, a part's header becomes text, or text becomes a header.
  if (/^content-transfer-encoding:/im.test(text) || holdsBase64(text || html)) return false;
  if (headers.some(({ key, value }) => key === "content-type" && !/^[\w.+-]+(?:\/|;|$)/.test(value))) return false;
  if (raw.includes("\0") && !/^content-transfer-encoding: *binary/im.test(raw)) return false;
  return !headers.some(({ key }) => mayNameTumor(key) && !key.startsWith("x-"));
}
