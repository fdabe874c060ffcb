import { decodeDeclared } from "../../files/charsets.js";

/** The separators of an HL7 v2 message, which its first segment declares. */
export interface Separators {
  field: string;
  component: string;
  repetition: string;
  escape: string;
  subcomponent: string;
}

const USUAL: Separators = { field: "|", component: "^", repetition: "~", escape: "\\", subcomponent: "&" };

/** What may stand between two escape characters. Anything else, such as a path, is left as it is. */
const SEQUENCE = String.raw`[FSRETHN]|X(?:[\dA-Fa-f]{2})+|[CM][\dA-Fa-f]{4,6}|\.(?:br|sp|fi|nf|in|ti|sk|ce) ?[+-]?\d{0,3}`;

/** The text of an HL7 v2 field: each repetition on a line of its own, and escapes such as `\.br\` resolved. */
export function hl7ToText(field: string, separators: Separators = USUAL): string {
  const mark = `\\u${separators.escape.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return field
    .replaceAll(separators.repetition, "\n")
    .replace(new RegExp(`${mark}(${SEQUENCE})${mark}`, "g"), (_, sequence: string) => resolved(sequence, separators))
    .replace(/\r\n?/g, "\n");
}

function resolved(sequence: string, separators: Separators): string {
  if (sequence.startsWith("X")) return decodeDeclared(Buffer.from(sequence.slice(1), "hex"));
  if (/^\.(?:br|ce)/.test(sequence)) return "\n";
  if (sequence.startsWith(".sp")) return "\n\n";
  if (sequence.startsWith(".sk")) return " ";
  const { field: F, component: S, repetition: R, escape: E, subcomponent: T } = separators;
  // The others highlight, indent, or switch the character set.
  return { F, S, R, E, T }[sequence] ?? "";
}
