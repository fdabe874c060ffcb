// What HTML, RTF, ODT and .doc files have in common: text that flows, without fixed pages.
import { toCentimetres } from "../lengths.js";

/** Written `#rrggbb`, in lower case. */
export type Colour = string;

export const WHITE: Colour = "#ffffff";
/** A picture, a pattern, or a shading that the reader cannot work out. */
export const UNKNOWN_GROUND: Colour = "unknown";

export function rgb(...parts: [red: number, green: number, blue: number]): Colour {
  return `#${Buffer.from(parts).toString("hex")}`;
}

/** How a stretch of text is set. */
export interface Look {
  isBold: boolean;
  /** In half points. */
  size: number;
  /** Superscript, as a footnote's mark is. */
  isRaised: boolean;
  /** Struck out, deleted or hidden. */
  isWithdrawn: boolean;
  /** None is the automatic colour. */
  colour?: Colour;
  /** Its highlighting or shading. Without one, that of its paragraph or cell shows. */
  ground?: Colour;
}

export const PLAIN: Look = { isBold: false, size: 24, isRaised: false, isWithdrawn: false };

/** A line break within a paragraph is `\n`. */
export interface Run extends Look {
  text: string;
}

export interface Paragraph {
  runs: Run[];
  /** The bullet or number of a list's item. */
  marker?: string;
  isHeading?: boolean;
  /** The space above and below it, in twentieths of a point. */
  before?: number;
  after?: number;
  ground?: Colour;
}

/** One column of a row. A cell that spans several is followed by empty ones. */
export interface Cell {
  blocks: Block[];
  /** It is the lower part of the cell above it. */
  isContinued?: boolean;
  ground?: Colour;
}

export interface Table {
  rows: Cell[][];
}

export type Block = Paragraph | Table;

export interface Flow {
  body: Block[];
  /** Footnotes and endnotes. */
  notes: Block[][];
  /** Text boxes that have no place in the body. */
  boxes: Block[][];
  /** Headers and footers. */
  margins: Block[][];
  /** The area of each picture in the body, in cm². */
  pictures: number[];
  /** A shape or a page's colour may lie behind any of the text. */
  hasBackdrop: boolean;
  /** Texts that are read, but may not show. */
  obscured: string[];
}

/** The area of anything but a picture that cannot be read, such as an embedded file. */
export const UNREAD = Infinity;

/** More columns than a word processor allows. */
export const MOST_COLUMNS = 64;

export function emptyFlow(): Flow {
  return { body: [], notes: [], boxes: [], margins: [], pictures: [], hasBackdrop: false, obscured: [] };
}

export function areaOfTwips(width: number, height: number): number {
  return Math.abs(width * height) * (2.54 / 1440) ** 2;
}

/** A length such as `12pt`, or a bare number of pixels, in cm. NaN for any other. */
export function centimetres(length: string | null | undefined): number {
  const [, amount, unit] = /^\s*([\d.]{1,20})([a-z]*)\s*$/.exec(length ?? "") ?? [];
  return toCentimetres(amount, unit || "px");
}

export function points(length: string | null | undefined): number {
  return (centimetres(length) * 72) / 2.54;
}
