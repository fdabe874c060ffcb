// Splits a file into its HL7 v2 messages, and those into segments.
import { Hl7Message, type Hl7Segment } from "@medplum/core";
import { decodeDeclared } from "../../files/charsets.js";
import { hl7ToText, type Separators } from "./escapes.js";

export interface Segment {
  name: string;
  /** Numbered as in the standard, from 1. Escapes are resolved. Undefined where it is empty. */
  get(field: number, component?: number, repetition?: number): string | undefined;
  repetitions(field: number): number;
  /** A whole field, in which a stray `^` or `&` is part of the text. */
  text(field: number): string;
  fields: number;
}

/** The field that holds a segment's text. */
const TEXT_FIELDS: Record<string, number> = { OBX: 5, NTE: 3 };
/** A batch's header and trailer. */
const AROUND = /^[FB](?:HS|TS)(?:\W|$)/;
/** The beginning of a segment that has lost the line break before it, or a stretch that was never written. */
const DAMAGE = /.OBX\|\d*\|[A-Z]{2,3}\||.MSH\|\^~|[^\0]\0/;

/** Null stands for a message that is damaged, or for those that a batch counts but lacks. */
export function messagesIn(bytes: Uint8Array): (Segment[] | null)[] {
  const isWide = bytes[0] === 0xff || bytes[0] === 0xfe;
  // Each message names its own character set, so the file is split before it is decoded.
  const file = Buffer.from(isWide ? Buffer.from(decodeDeclared(bytes)) : bytes).toString("latin1");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the transport MLLP frames each message with them
  const lines = file.replace(/(?<=^|[\r\n])\x0b|\x1c|\x1a$|\xef\xbb\xbf/g, "").split(/\r\n|[\r\n]/);
  const messages: string[][] = [];
  let inBatch: number | undefined;
  let isComplete = true;
  for (const line of lines) {
    if (/^MSH[^\w\s]/.test(line)) {
      messages.push([line]);
      if (inBatch !== undefined) inBatch++;
    } else if (AROUND.test(line)) {
      if (line.startsWith("BHS")) inBatch = 0;
      if (!line.startsWith("BTS")) continue;
      isComplete &&= !(Number.parseInt(line.slice(4), 10) > (inBatch ?? messages.length));
      inBatch = undefined;
    } else if (messages.length > 0) messages.at(-1)?.push(line);
    else if (line.trim() !== "") messages.push([line]);
  }
  return [...messages.map(segmentsOf), ...(isComplete && inBatch === undefined ? [] : [null])];
}

function segmentsOf(lines: string[]): Segment[] | null {
  const [first = ""] = lines;
  const [, field, component, repetition, escaping, subcomponent] = /^MSH(\W)(\W)(\W)(\W)(\W)/.exec(first) ?? [];
  if (!field || !component || !repetition || !escaping || !subcomponent) return null;
  if (
    new Set([field, component, repetition, escaping, subcomponent]).size < 5 ||
    lines.some((line) => DAMAGE.test(line))
  )
    return null;
  const separators = { field, component, repetition, escape: escaping, subcomponent };
  const segments = withContinuations(lines, separators);
  if (!segments) return null;
  const charset = first.split(field)[17]?.replace(/^8859\//, "iso-8859-");
  const message = Hl7Message.parse(decodeDeclared(Buffer.from(segments.join("\r"), "latin1"), charset));
  return message.segments.map((segment) => toSegment(segment, separators));
}

/** Joins each segment's lines. Null if a line belongs to no segment. */
function withContinuations(lines: string[], separators: Separators): string[] | null {
  const segments: string[] = [];
  let [breaks, fields] = [0, 0];
  for (const line of lines) {
    breaks++;
    if (line.trim() === "") continue;
    const last = segments.length - 1;
    const isInText = TEXT_FIELDS[segments[last]?.slice(0, 3) ?? ""] === fields;
    if (line.startsWith(`ADD${separators.field}`)) segments[last] += line.slice(4);
    else if (/^[A-Z][A-Z\d]{2}/.test(line) && line[3] === separators.field) segments.push(line);
    // Some systems leave a text's own line breaks unescaped.
    else if (isInText) segments[last] += separators.repetition.repeat(breaks) + line;
    else if (!/^[A-Z][A-Z\d]{2}$/.test(line)) return null;
    const added = line.split(separators.field).length - (line.startsWith(`ADD${separators.field}`) ? 2 : 1);
    [breaks, fields] = [0, (segments.length - 1 === last ? fields : 0) + added];
  }
  return segments;
}

function toSegment(segment: Hl7Segment, separators: Separators): Segment {
  // Two quotation marks are HL7's null.
  const resolved = (written = ""): string => (written === '""' ? "" : hl7ToText(written, separators));
  return {
    name: segment.name,
    get: (field, component = 1, repetition = 0) => {
      const written = segment.getField(field)?.components[repetition]?.[component - 1];
      return resolved(written?.split(separators.subcomponent)[0]).trim() || undefined;
    },
    repetitions: (field) => segment.getField(field)?.components.length ?? 0,
    text: (field) => resolved(segment.getField(field)?.toString()),
    fields: segment.fields.length - 1,
  };
}
