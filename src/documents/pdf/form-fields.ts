// A form's fields hold their values apart from their looks, and a viewer shows the value where the look is missing.
import { mayNameTumor } from "../../text/headings.js";
import { tick } from "../ticks.js";
import type { DrawnGlyph, Glyph, Seen } from "./drawing.js";
import { withSign } from "./drawn-boxes.js";
import { type Box, type Matrix, transformBox } from "./geometry.js";

/** What pdf.js tells of an annotation. */
export interface Annotation {
  id: string;
  subtype: string;
  rect: Box;
  contentsObj?: { str: string };
  quadPoints?: ArrayLike<number> | null;
  hidden?: boolean;
  fieldType?: string;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string | null;
  password?: boolean;
  combo?: boolean;
  options?: { exportValue: string; displayValue: string }[];
}

/** The type size in points in which a value is written. */
const SIZE = 10;

export function isTickField({ checkBox, radioButton }: Annotation): boolean {
  return checkBox === true || radioButton === true;
}

export function isFilled({ fieldValue }: Annotation): boolean {
  return [fieldValue ?? []].flat().some((value) => value.trim() !== "" && value !== "Off");
}

/** `drawn` is all that the page and its fields draw, whether it shows or not. */
export function withFields(seen: Seen, drawn: DrawnGlyph[], annotations: Annotation[], view: Matrix): Seen {
  let { glyphs } = seen;
  const obscured = [...seen.obscured];
  for (const field of annotations.filter(
    ({ subtype, hidden, password }) => subtype === "Widget" && !hidden && !password,
  )) {
    const box = transformBox(view, field.rect);
    if (isTickField(field)) {
      const own = field.radioButton ? field.buttonValue : (field.exportValue ?? field.fieldValue);
      const printed = ({ text, left, baseline }: Glyph): boolean =>
        /^[☐□❑○]$/.test(text) && Math.abs(left - box[0]) < SIZE / 2 && Math.abs(baseline - box[3]) < SIZE / 2;
      glyphs = withSign(
        glyphs.filter((glyph) => !printed(glyph)),
        box,
        tick(isFilled(field) && field.fieldValue === own),
      );
    } else if (field.fieldType === "Tx" || field.fieldType === "Ch") {
      const value = shownValue(field);
      const look = drawn.filter(({ annotation }) => annotation === field.id);
      const shown = look.map(({ text }) => text).join("");
      const isWhole = look.every(({ visibility }) => visibility !== "clipped");
      // A list shows its other entries too, and a small field only the start of its value.
      const isList = field.fieldType === "Ch" && !field.combo;
      if (!isList && isWhole && bare(shown) === bare(value)) continue;
      if (isList || bare(value).includes(bare(shown))) {
        const own = new Set<Glyph>(look);
        glyphs = withValue(
          glyphs.filter((glyph) => !own.has(glyph)),
          box,
          value,
        );
        obscured.splice(0, Infinity, ...obscured.filter((one) => !look.some(({ core }) => core === one.box)));
      } else if (value !== "") obscured.push({ box, text: value });
    }
  }
  return { glyphs, obscured };
}

/** Whether the annotation is a file, or a note that may name a tumor and opens only on a click. */
export function holdsUnread({ subtype, contentsObj }: Annotation): boolean {
  if (subtype === "FileAttachment") return true;
  return (
    !["Widget", "FreeText", "Link", "Popup", "StrikeOut"].includes(subtype) && mayNameTumor(contentsObj?.str ?? "")
  );
}

/** Whether it withdraws text without being drawn: a redaction that was never applied, or a strike with no lines. */
export function withdrawsUnseen({ subtype, quadPoints }: Annotation): boolean {
  return subtype === "Redact" || subtype === "Caret" || (subtype === "StrikeOut" && !quadPoints);
}

function shownValue({ fieldValue, options = [] }: Annotation): string {
  return [fieldValue ?? []]
    .flat()
    .map((value) => options.find(({ exportValue }) => exportValue === value)?.displayValue ?? value)
    .join("\n");
}

function bare(text: string): string {
  return text.normalize("NFC").replace(/\s/g, "");
}

/** Writes the value into the field's box, in type as small as its lines need. */
function withValue(glyphs: Glyph[], box: Box, value: string): Glyph[] {
  const lines = value.split(/\s*[\r\n]\s*/).filter((line) => line.trim() !== "");
  const [left, top, right, bottom] = box;
  const pitch = Math.max(3, Math.min(1.2 * SIZE, (bottom - top) / lines.length));
  const size = lines.length > 1 ? pitch / 1.2 : SIZE;
  const first = lines.length > 1 || bottom - top > 3 * SIZE ? top + size : (top + bottom) / 2 + 0.3 * size;
  const written = lines.map((text, index): Glyph => {
    const end = Math.min(right, left + 2 + 0.5 * size * text.length);
    const baseline = first + index * pitch;
    const own: Box = [left, baseline - 0.8 * size, end, baseline + 0.2 * size];
    return { text, left: left + 2, right: end, baseline, size, bold: false, box: own, angle: 0 };
  });
  return [...glyphs, ...written];
}
