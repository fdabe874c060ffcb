// The content of a letter: its observations (OBX) and notes (NTE).
import { formatBySignature } from "../../files/signatures.js";
import { mayNameTumor } from "../../text/headings.js";
import { type Body, base64Body, bodyOf, holdsBase64, textBody } from "../containers/bodies.js";
import type { Segment } from "./messages.js";

/** Segments that say who, when and where. A tumor's name in them is that of a ward or a service. */
const ADMINISTRATIVE = /^(?:MSH|SFT|EVN|PID|PD1|NK1|PV[12]|IN[123]|GT1|ROL|PRT|ORC|OBR|TQ[12]|TXA|SPM|CON|ZBE)$/;
const TEXT_TYPES = /^(?:TX|FT|ST|)$/;
const CODED_TYPES = /^C(?:E|WE|NE|F)$/;
/** OBX-3 says what was observed, and OBX-15 and those after it by whom. */
const [IDENTIFIER, VALUE, PRODUCER] = [3, 5, 15];

/** The sender has deleted it, or has sent it for the wrong patient. */
export function isDeleted(observation: Segment): boolean {
  return /^[DW]$/.test(observation.get(11) ?? "");
}

/** All text is one body, and each embedded file another. */
export function bodiesIn(segments: Segment[]): Body[] {
  const lines: string[] = [];
  const embedded: Segment[] = [];
  const references: Body[] = [];
  let label: string | undefined;
  for (const segment of segments) {
    const { name, get, text } = segment;
    if (name === "NTE") lines.push(text(3), ...strayText(segment, [3]));
    else if (name === "DG1")
      lines.push(...labelled("Diagnose", [get(3, 2) ?? get(4), get(3)].filter(Boolean).join(" ")));
    else if (name !== "OBX") lines.push(...(ADMINISTRATIVE.test(name) ? [] : strayText(segment, [])));
    else if (isDeleted(segment)) continue;
    else if (get(2) === "ED") embedded.push(segment);
    else if (get(2) === "RP") references.push({ problem: "reference" });
    else {
      const own = get(IDENTIFIER, 2) ?? get(IDENTIFIER);
      if (!TEXT_TYPES.test(get(2) ?? "")) lines.push(...labelled(own, observedValue(segment)));
      else lines.push(...(own !== label && isHeading(own, text(VALUE)) ? ["", `${own}:`] : []), text(VALUE));
      lines.push(...strayText(segment, [IDENTIFIER, VALUE]));
      label = own;
    }
  }
  const text = lines.join("\n").trim();
  const question = segments.flatMap(({ name, text }) =>
    name === "OBR" ? labelled("Klinische Angaben", text(13)) : [],
  );
  const own = text === "" ? [] : [textBody(/^(?:\{\\rtf|<)/.test(text) ? text : [...question, text].join("\n\n"))];
  return [...own, ...embeddedBodies(embedded), ...references];
}

/** A code is no heading, and neither is one that the text repeats or that would stand before markup. */
function isHeading(label: string | undefined, text: string): label is string {
  return (
    label !== undefined &&
    (/^\p{L}[\p{L} /-]*\p{Ll}$/u.test(label) || mayNameTumor(label)) &&
    !text.startsWith(label) &&
    !/^\s*[{<]/.test(text)
  );
}

function labelled(label: string | undefined, value: string): string[] {
  return value.trim() === "" ? [] : [label ? `${label}: ${value}` : value];
}

function observedValue({ get, text, repetitions }: Segment): string {
  if (!CODED_TYPES.test(get(2) ?? "")) return `${text(VALUE).replaceAll("^", "")} ${get(6) ?? ""}`.trim();
  const each = Array.from({ length: repetitions(VALUE) }, (_, at) => [get(VALUE, 2, at), get(VALUE, 1, at)]);
  return each.map((wording) => wording.filter(Boolean).join(" ")).join("\n");
}

/** Words of a tumor in other fields: a hospital's own segment has them, and so has text after an unescaped `|`. */
function strayText({ name, fields, text }: Segment, read: number[]): string[] {
  const all = Array.from({ length: fields }, (_, index) => index + 1);
  const namesProducer = (field: number): boolean => name === "OBX" && field >= PRODUCER && text(field).includes("^");
  const others = all.filter((field) => !read.includes(field) && !namesProducer(field)).map(text);
  return others.filter((one) => mayNameTumor(one) || holdsBase64(one));
}

/** The components of the type ED are the source, the type, the subtype, the encoding and the data. */
function embeddedBodies(observations: Segment[]): Body[] {
  const files: { type: string; encoding: string; data: string }[] = [];
  for (const { text } of observations) {
    for (const [, type = "", subtype = "", encoding = "", ...rest] of splitFiles(text(VALUE))) {
      const file = { type: `${type}/${subtype}`, encoding: encoding.toLowerCase(), data: rest.join("^") };
      const last = files.at(-1);
      if (last && continues(last, file)) last.data += file.data;
      else files.push(file);
    }
  }
  return files.map(({ type, encoding, data }) => {
    if (encoding === "base64") return base64Body(data, type);
    if (encoding === "a") return textBody(data);
    return encoding === "hex" && !/[^\da-f]/i.test(data)
      ? bodyOf(Buffer.from(data, "hex"), type)
      : { problem: "damaged" };
  });
}

/** A repetition begins another file. Any other line break lies within the data. */
function splitFiles(value: string): string[][] {
  return value.split(/\n(?=(?:[^^\n]{0,200}\^){4})/).map((file) => file.split("^"));
}

/** A long file is cut into several observations, of which only the first begins as its format does. */
function continues(last: Record<"type" | "encoding" | "data", string>, next: typeof last): boolean {
  const hasSignature = ({ data }: typeof last): boolean =>
    formatBySignature(Buffer.from(data.slice(0, 16), "base64")) !== undefined;
  return (
    last.type === next.type &&
    next.encoding === "base64" &&
    !last.data.endsWith("=") &&
    hasSignature(last) &&
    !hasSignature(next)
  );
}
