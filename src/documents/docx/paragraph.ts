import { childOf, childrenOf, descendants, type Element, propertyOf } from "../../files/office/xml.js";
import type { Line } from "./compose.js";
import type { ListMarker } from "./numbering.js";
import { isOn, type StyleSheet, setting } from "./styles.js";
import { symbolCharacter, withoutSymbolCodes } from "./symbols.js";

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
}

export const STANDARD_SIZE = 20;
const CHARACTERS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));
const CM_PER_UNIT: Record<string, number> = { pt: 2.54 / 72, px: 2.54 / 96, in: 2.54, cm: 1, mm: 0.1 };
const EMU_PER_CM = 360_000;

/** The children that Word shows once all changes are accepted. */
export function shownChildren(element: Element): Element[] {
  // Only the first child counts: the others repeat its content for older programs.
  if (element.name === "AlternateContent") return element.children.slice(0, 1);
  if (element.name === "sdt" && isOn([childOf(element, "sdtPr")], "showingPlcHdr")) return [];
  return element.children.filter(({ name }) => name !== "del" && name !== "moveFrom" && !name.endsWith("Pr"));
}

export function readInline(paragraph: Element, style: string | undefined, story: Story): Inline {
  const inline: Inline = { pieces: [], textBoxes: [] };
  const { own, defaults } = story.styles(style, "rPr");
  const visit = (element: Element, run: Element | undefined): void => {
    if (element.name === "txbxContent") {
      inline.textBoxes.push(element);
      return;
    }
    noteBesideText(element, story);
    const font = childOf(run, "rFonts")?.attributes.ascii;
    const text = story.fields.includes("instruction") ? "" : textOf(element, font);
    if (element.name === "fldChar") trackField(element, story.fields);
    if (text !== "") {
      const cascade = [run, ...story.styles(propertyOf(run, "rStyle") ?? "", "rPr").own, ...own, ...defaults];
      const size = Number(setting(cascade, "sz")) || STANDARD_SIZE;
      if (!isOn(cascade, "vanish")) inline.pieces.push({ text, bold: isOn(cascade, "b"), size });
    }
    for (const child of shownChildren(element)) visit(child, element.name === "r" ? childOf(element, "rPr") : run);
  };
  visit(paragraph, undefined);
  return inline;
}

function textOf(element: Element, font: string | undefined): string {
  const { name, attributes, text } = element;
  if (name === "t") return withoutSymbolCodes(text, font).replace(/\r\n?/g, "\n");
  if (name === "sym") return symbolCharacter(Number.parseInt(attributes.char ?? "", 16), attributes.font);
  // Old form fields keep their value among their settings.
  if (name === "fldChar") {
    const form = childOf(element, "ffData");
    const [box, list] = [childOf(form, "checkBox"), childOf(form, "ddList")];
    const chosen = Number(propertyOf(list, "result") ?? propertyOf(list, "default") ?? 0);
    if (box) return isOn([box], childOf(box, "checked") ? "checked" : "default") ? "☒" : "☐";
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
  return Number(amount) * (CM_PER_UNIT[unit] ?? Number.NaN);
}
