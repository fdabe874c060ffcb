// Invented messages around a letter, as hospital systems and mail programs write them.
import CFB from "cfb";

export interface SampleFile {
  name: string;
  mediaType: string;
  bytes: Uint8Array;
}

export const base64 = (data: string | Uint8Array): string => Buffer.from(data).toString("base64");

/** An HL7 v2 segment from its fields' numbers. */
export function segment(name: string, fields: Record<number, string>): string {
  const last = Math.max(...Object.keys(fields).map(Number));
  const values = Array.from({ length: last }, (_, index) => fields[index + 1] ?? "");
  return [name, ...values.slice(name === "MSH" ? 1 : 0)].join("|");
}

export const msh = (type: string, sentAt = "20210301120000", charset = ""): string =>
  segment("MSH", { 2: "^~\\&", 3: "KIS", 4: "KLINIKUM", 7: sentAt, 9: type, 10: sentAt, 12: "2.5", 18: charset });

export const pid = (number = "4711", name = "Müller-Beispiel^Erika", birth = "19621113"): string =>
  segment("PID", { 1: "1", 3: `A123456780^^^GKV^GKV~${number}^^^KIS^PI`, 5: name, 7: birth, 8: "F" });

export const obx = (value: string, type = "TX", label = "", status = "F"): string =>
  segment("OBX", { 1: "1", 2: type, 3: label, 5: value, 11: status });

export const embedded = (bytes: string | Uint8Array, type = "application^pdf"): string =>
  obx(`^${type}^Base64^${base64(bytes)}`, "ED");

export const hl7 = (...segments: string[]): string => `${segments.join("\r")}\r`;

export function mdm(
  content: string[],
  { event = "T02", id = "D1", parent = "", sentAt = "20210301120000", patient = pid() } = {},
): string {
  const txa = segment("TXA", { 1: "1", 2: "DS", 6: "20210228", 12: id, 13: parent, 17: "AU" });
  return hl7(msh(`MDM^${event}`, sentAt), patient, txa, ...content);
}

/** A pathology report on a specimen that was taken on 12 March 2019. */
export const obr = (number = "H1", status = "F"): string =>
  segment("OBR", {
    1: "1",
    3: number,
    4: "HIST",
    7: "201903120930",
    14: "20190313",
    22: "20190318",
    24: "SP",
    25: status,
  });

export function cda(body: string, header = '<id root="1.2.3" extension="D1"/>'): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<ClinicalDocument xmlns="urn:hl7-org:v3">${header}<code code="11490-0"/><effectiveTime value="20210228101500+0100"/>
<recordTarget><patientRole><id root="1.2.276.0.76.4.8" extension="A123456780"/><id root="1.2.3.4" extension="4711"/>
<patient><name><given>Erika</given><family>Müller-Beispiel</family></name><administrativeGenderCode code="F"/>
<birthTime value="19621113"/></patient></patientRole></recordTarget>
<component>${body}</component></ClinicalDocument>`;
}

export const cdaSection = (text: string): string =>
  `<structuredBody><component><section><title>Diagnosen</title><text>${text}</text></section></component></structuredBody>`;

export function documentReference(attachment: object, more: object = {}): object {
  const subject = { identifier: { value: "4711" } };
  return {
    resourceType: "DocumentReference",
    id: "D1",
    status: "current",
    subject,
    date: "2021-02-28T23:30:00+01:00",
    content: [{ attachment }],
    ...more,
  };
}

export const bundle = (...resources: object[]): object => ({
  ...{ resourceType: "Bundle", type: "collection" },
  entry: resources.map((resource) => ({ resource })),
});

export function eml(text: string, attachments: SampleFile[] = [], mediaType = "text/plain"): string {
  const head = [
    "From: praxis@example.org",
    "Subject: Brief",
    "Date: Mon, 1 Mar 2021 00:30:00 +0100",
    "MIME-Version: 1.0",
  ];
  const own = [`Content-Type: ${mediaType}; charset=utf-8`, "Content-Transfer-Encoding: 8bit", "", text];
  if (attachments.length === 0) return [...head, ...own].join("\r\n");
  const boundary = `part-${text.length}`;
  const files = attachments.flatMap(({ name, mediaType, bytes }) => [
    ...[`--${boundary}`, `Content-Type: ${mediaType}`, "Content-Transfer-Encoding: base64"],
    `Content-Disposition: ${mediaType.startsWith("image") ? "inline" : "attachment"}; filename="${name}"`,
    ...["", base64(bytes).replace(/.{76}/g, "$&\r\n")],
  ]);
  const parts = ["", `--${boundary}`, ...own, ...files, `--${boundary}--`, ""];
  return [...head, `Content-Type: multipart/mixed; boundary="${boundary}"`, ...parts].join("\r\n");
}

/** A mail as Outlook saves it: each property is a stream, named by its tag. `body` is text, or RTF as bytes. */
export function msg(body: string | Uint8Array, attachments: SampleFile[] = []): Buffer {
  const file = CFB.utils.cfb_new();
  const add = (folder: string, tag: string, value: string | Uint8Array): void => {
    const [type, bytes] =
      typeof value === "string" ? ["001F", Buffer.from(value, "utf16le")] : ["0102", Buffer.from(value)];
    CFB.utils.cfb_add(file, `${folder}/__substg1.0_${tag}${type}`, bytes);
  };
  add("", "0037", "Brief");
  if (typeof body === "string") add("", "1000", body);
  else {
    const header = Buffer.from("....,,,,MELA\0\0\0\0");
    header.writeUInt32LE(body.length + 12, 0);
    header.writeUInt32LE(body.length, 4);
    add("", "1009", Buffer.concat([header, body]));
  }
  for (const [index, { name, bytes }] of attachments.entries()) {
    add(`/__attach_version1.0_#0000000${index}`, "3707", name);
    add(`/__attach_version1.0_#0000000${index}`, "3701", bytes);
  }
  return Buffer.from(CFB.write(file, { type: "buffer" }));
}
