import { childOf, childrenOf, type Element, propertyOf } from "../../files/office/xml.js";
import { BULLET } from "../../text/headings.js";
import { inFont } from "../ticks.js";

/** Counts an item of an automatic list, and gives the bullet or number that Word shows before it. */
export type ListMarker = (list: string, level: number) => string;

const LEVELS = 9;
/** For bullets from symbol fonts, by level. */
const BULLETS = ["•", "◦", "▪"];
const ROMAN_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

export function listMarkers(part: Element | undefined): ListMarker {
  const definitions = new Map(childrenOf(part, "abstractNum").map((one) => [one.attributes.abstractNumId, one]));
  const lists = new Map(childrenOf(part, "num").map((one) => [one.attributes.numId, one]));
  // Lists with the same definition share their counter, unless one sets its own start.
  const counters = new Map<string | undefined, number[]>();
  const begun = new Set<string>();

  return (id, depth) => {
    const level = depth >= 0 && depth < LEVELS ? depth : 0;
    const list = lists.get(id);
    const definition = propertyOf(list, "abstractNumId");
    const override = (at: number): Element | undefined => atLevel(list, "lvlOverride", at);
    const format = (at: number): Element | undefined =>
      childOf(override(at), "lvl") ?? atLevel(definitions.get(definition), "lvl", at);
    const start = (at: number): number => Number(propertyOf(format(at), "start") ?? 1);

    const counts = (counters.get(definition) ?? []).slice(0, level + 1);
    const restart = begun.has(`${id} ${level}`) ? undefined : propertyOf(override(level), "startOverride");
    counts[level] = restart ? Number(restart) : (counts[level] ?? start(level) - 1) + 1;
    counters.set(definition, counts);
    begun.add(`${id} ${level}`);

    const pattern = propertyOf(format(level), "lvlText") ?? "";
    if (!format(level) || propertyOf(format(level), "numFmt") === "bullet") {
      const sign = inFont(pattern, childOf(childOf(format(level), "rPr"), "rFonts")?.attributes.ascii);
      if (/^[☐☑☒□❑]$/.test(sign)) return sign;
      if (/^[-\uF02D]$/.test(pattern)) return "-";
      return /^[^o\p{Co}]$/u.test(pattern) && BULLET.test(pattern) ? pattern : (BULLETS[level % 3] ?? "");
    }
    return pattern.slice(0, 100).replace(/%([1-9])/g, (_, digit: string) => {
      const at = Number(digit) - 1;
      return numeral(counts[at] ?? start(at), propertyOf(format(at), "numFmt"));
    });
  };
}

function atLevel(parent: Element | undefined, name: string, level: number): Element | undefined {
  return childrenOf(parent, name).find(({ attributes }) => Number(attributes.ilvl) === level);
}

function numeral(count: number, format = "decimal"): string {
  if (format === "none") return "";
  let written = String(count);
  if (format.endsWith("Letter") && count >= 1 && count <= 26) written = String.fromCharCode(64 + count);
  if (format.endsWith("Roman") && count >= 1 && count < 40) written = "X".repeat(count / 10) + ROMAN_ONES[count % 10];
  return format.startsWith("lower") ? written.toLowerCase() : written;
}
