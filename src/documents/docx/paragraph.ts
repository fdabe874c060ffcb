import { childOf, childrenOf, descendants, type Element, propertyOf } from "../../files/office/xml.js";
import { toCentimetres } from "../lengths.js";
import { raised } from "../raised.js";
import { inFont, symbolCharacter, tick } from "../ticks.js";
import type { Line } from "./compose.js";
import type { ListMarker } from "./numbering.js";
import { type Cascade, isOn, type StyleSheet, setting } from "./styles.js";
import { appearanceOf, floatsOverText } from "./visibility.js";

/** The state of reading one flow of text, and what is found beside the text. */
export interface Story {
  styles: StyleSheet;
  marker: ListMarker;
  /** The Word fields that are open at this point. A field's result is shown; its instruction is not. */
  fields: ("instruction" | "result")[];
  /** Such as `footnoteReference 2`. */
  notes: Set<string>;
  sidebars: Line[][];
  /** The area of each picture in cm². An embedded file counts as infinitely large. */
  pictures: number[];
  /** The colour behind the text. It is not known in a text box or under a table's style. */
  ground: string | undefined;
  /** Text of which it is not known whether it shows. */
  obscured: string[];
}

export interface Piece {
  text: string;
  bold: boolean;
  /** In half points. */
  size: number;
}

export interface Inline {
  pieces: Piece[];
  textBoxes: Element[];
  /** A shape that is anchored here floats over the text. */
  hasOverlay: boolean;
}

export const STANDARD_SIZE = 20;
const CHARACTERS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));
/** In half points: type that is set this much higher counts as superscript. */
const RAISED = 4;
const EMU_PER_CM = 360_000;

/** The children that Word shows once all changes are accepted. */
export function shownChildren(element: Element): Element[] {
  // Only the first child counts: the others repeat its content for older programs.
  if (element.name === "AlternateContent") return element.children.slice(0, 1);
  if (element.name === "sdt" && isOn([childOf(element, "sdtPr")], "showingPlcHdr")) return [];
  return element.children.filter(({ name }) => name !== "del" && name !== "moveFrom" && !name.endsWith("Pr"));
}

export function readInline(paragraph: Element, style: string | undefined, story: Story): Inline {
  const inline: Inline = { pieces: [], textBoxes: [], hasOverlay: false };
  const { own, defaults } = story.styles(style, "rPr");
  const write = (text: string, cascade: Cascade): void => {
    const appearance = appearanceOf(cascade, story.ground);
    if (appearance === "blank" && story.ground === undefined) story.obscured.push(text);
    // A struck line break or tab still parts what stands around it.
    else if (appearance !== "shown" && (isOn(cascade, "vanish") || !/^[\t\n]$/.test(text))) return;
    const isRaised = setting(cascade, "vertAlign") === "superscript" || Number(setting(cascade, "position")) >= RAISED;
    inline.pieces.push({
      text: isRaised ? raised(text, inline.pieces.at(-1)?.text ?? "") : text,
      bold: isOn(cascade, "b"),
      size: Number(setting(cascade, "sz")) || STANDARD_SIZE,
    });
  };
  const visit = (element: Element, run: Cascade): void => {
    if (element.name === "txbxContent") {
      inline.textBoxes.push(element);
      return;
    }
    noteBesideText(element, story);
    inline.hasOverlay ||= floatsOverText(element);
    const box = controlBox(element);
    const text = story.fields.includes("instruction") ? "" : (box ?? textOf(element, run));
    if (element.name === "fldChar") trackField(element, story.fields);
    if (text !== "") write(text, run);
    if (box) return;
    const direct = element.name === "r" ? childOf(element, "rPr") : undefined;
    const inner = direct ? [direct, ...story.styles(propertyOf(direct, "rStyle") ?? "", "rPr").own, ...run] : run;
    for (const child of shownChildren(element)) visit(child, inner);
  };
  visit(paragraph, [...own, ...defaults]);
  return inline;
}

/** A check box control may show any sign for its state. Where it shows a plain box, that is read as text. */
function controlBox(element: Element): string | undefined {
  const box = element.name === "sdt" ? childOf(childOf(element, "sdtPr"), "checkbox") : undefined;
  if (!box) return undefined;
  const showsBox = shownChildren(element).some((child) =>
    descendants(child, "t").some(({ text }) => /[☐☒]/.test(text)),
  );
  return showsBox ? undefined : tick(isOn([box], "checked"));
}

function textOf(element: Element, run: Cascade): string {
  const { name, attributes, text } = element;
  if (name === "t")
    return inFont(text, setting(run, "rFonts", "ascii") ?? setting(run, "rFonts", "hAnsi")).replace(/\r\n?/g, "\n");
  if (name === "sym") return symbolCharacter(Number.parseInt(attributes.char ?? "", 16), attributes.font);
  // Old form fields keep their value among their settings.
  if (name === "fldChar") {
    const form = childOf(element, "ffData");
    const [box, list] = [childOf(form, "checkBox"), childOf(form, "ddList")];
    const chosen = Number(propertyOf(list, "result") ?? propertyOf(list, "default") ?? 0);
    if (box) return tick(isOn([box], childOf(box, "checked") ? "checked" : "default"));
    return childrenOf(list, "listEntry")[chosen]?.attributes.val ?? "";
  }
  return CHARACTERS.get(name) ?? "";
}

function trackField({ attributes }: Element, fields: Story["fields"]): void {
  if (attributes.fldCharType === "begin") fields.push("instruction");
  else if (fields.pop() && attributes.fldCharType === "separate") fields.push("result");
}

function noteBesideText(element: Element, story: Story): void {
  const { name, attributes } = element;
  if (name === "footnoteReference" || name === "endnoteReference") story.notes.add(`${name} ${attributes.id}`);
  // `relIds` is SmartArt, whose text lies in parts of its own.
  if (["OLEObject", "objectEmbed", "control", "subDoc", "relIds"].includes(name)) story.pictures.push(Infinity);
  const extent = (name === "inline" || name === "anchor") && childOf(element, "extent")?.attributes;
  if (extent && descendants(element, "blip").length > 0) {
    story.pictures.push((Number(extent.cx) * Number(extent.cy)) / EMU_PER_CM ** 2 || Infinity);
  }
  if (childOf(element, "imagedata")?.attributes.id) {
    story.pictures.push(lengthIn(attributes.style, "width") * lengthIn(attributes.style, "height") || Infinity);
  }
}

function lengthIn(style: string | undefined, side: string): number {
  const [, amount, unit = ""] = new RegExp(`(?:^|;) ?${side}: ?([\\d.]{1,20})([a-z]*)`).exec(style ?? "") ?? [];
  return toCentimetres(amount, unit);
}
