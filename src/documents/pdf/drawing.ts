import type { Page } from "../../text/reading.js";
import { areaOf, type Box, IDENTITY, type Matrix, multiply, type Piece, transformBox, upright } from "./geometry.js";
import { hidesTumor, type Written } from "./lost-text.js";

export interface Glyph extends Piece {
  /** The direction of reading on the displayed page, in degrees clockwise. */
  angle: number;
}

/** What a page shows. */
export interface Drawing extends Page {
  glyphs: Glyph[];
  images: Box[];
  /** The amount of path data. Much of it suggests text that was converted to outlines. */
  outlines: number;
  /** Some of its content could not be decoded or does not show. */
  damaged: boolean;
  /** An image could not be decoded, or only in part. */
  imageLost: boolean;
}

export interface Font {
  bold: boolean;
  /** Its characters are bullets and boxes, whatever they claim to be. */
  pictorial: boolean;
  /** The share of the font size that one unit of a glyph's width stands for. */
  unit: number;
  type3: boolean;
}

/** A number moves the pen back, in thousandths of the font size. */
type Shown = number | { unicode: string; width: number; isSpace: boolean };

/** The operations of pdf.js that place text and images. Others occur and are passed over. */
export type Operation =
  | ["save" | "restore" | "beginText" | "nextLine" | "paintFormXObjectEnd" | "endAnnotation"]
  | ["paintImageXObject" | "paintInlineImageXObject" | "paintImageMaskXObject"]
  | ["paintImageMaskXObjectGroup", { transform: Matrix }[]]
  | ["paintInlineImageXObjectGroup", unknown, { transform: Matrix }[]]
  | ["transform", ...Matrix]
  | ["setTextMatrix", Matrix]
  | ["paintFormXObjectBegin", Matrix | null]
  | ["beginAnnotation", string, Box, Matrix, Matrix]
  | ["setCharSpacing" | "setWordSpacing" | "setHScale" | "setLeading" | "setTextRise" | "setTextRenderingMode", number]
  | ["moveText" | "setLeadingMoveText", number, number]
  | ["setFont", string, number]
  | ["showText", Shown[]]
  | ["constructPath", number, [ArrayLike<number> | null]];

const INITIAL = {
  matrix: IDENTITY,
  lineMatrix: IDENTITY,
  pen: 0,
  font: { bold: false, pictorial: false, unit: 0.001, type3: false },
  size: 0,
  setCharSpacing: 0,
  setWordSpacing: 0,
  setHScale: 100,
  setLeading: 0,
  setTextRise: 0,
  setTextRenderingMode: 0,
};
const INVISIBLE = 3;
/** Invisible text comes from another program's text recognition, which left no confidence values. */
const HIDDEN = { confidence: 100 };
type State = typeof INITIAL;

/** Keeps the graphics and text state as in ISO 32000-1, sections 8.4 and 9.3 to 9.4. */
export function trace(operations: Operation[], fonts: Map<string, Font>, page: Page, view: Matrix): Drawing {
  const drawing: Drawing = { ...page, glyphs: [], images: [], outlines: 0, damaged: false, imageLost: false };
  const saved: State[] = [];
  const written: Written[] = [];
  let state: State = { ...INITIAL, matrix: view };
  let covered = 0;
  const startLine = (lineMatrix: Matrix): void => void Object.assign(state, { lineMatrix, pen: 0 });
  const move = (x: number, y: number): void => startLine(multiply(state.lineMatrix, [1, 0, 0, 1, x, y]));
  const paint = (matrix: Matrix): void => {
    const box = transformBox(multiply(state.matrix, matrix), [0, 0, 1, 1]);
    drawing.images.push(box);
    if (areaOf(box) > 0.9 * page.width * page.height) covered = drawing.glyphs.length;
  };

  for (const operation of operations) {
    switch (operation[0]) {
      case "save":
        saved.push({ ...state });
        break;
      case "paintFormXObjectBegin":
        saved.push({ ...state });
        state.matrix = multiply(state.matrix, operation[1] ?? IDENTITY);
        break;
      case "restore":
      case "paintFormXObjectEnd":
        state = saved.pop() ?? state;
        break;
      case "beginAnnotation":
        state = { ...INITIAL, matrix: multiply(multiply(view, operation[3]), operation[4]) };
        break;
      case "transform":
        state.matrix = multiply(state.matrix, operation.slice(1) as Matrix);
        break;
      case "beginText":
        startLine(IDENTITY);
        break;
      case "setTextMatrix":
        startLine(operation[1]);
        break;
      case "setLeadingMoveText":
        state.setLeading = -operation[2];
        move(operation[1], operation[2]);
        break;
      case "moveText":
        move(operation[1], operation[2]);
        break;
      case "nextLine":
        move(0, -state.setLeading);
        break;
      case "setCharSpacing":
      case "setWordSpacing":
      case "setHScale":
      case "setLeading":
      case "setTextRise":
      case "setTextRenderingMode":
        state[operation[0]] = operation[1];
        break;
      case "setFont":
        state.font = fonts.get(operation[1]) ?? INITIAL.font;
        state.size = operation[2];
        break;
      case "showText":
        show(operation[1], state, drawing, written);
        break;
      case "paintImageXObject":
      case "paintInlineImageXObject":
      case "paintImageMaskXObject":
        paint(IDENTITY);
        break;
      case "paintImageMaskXObjectGroup":
        for (const image of operation[1]) paint(image.transform);
        break;
      case "paintInlineImageXObjectGroup":
        for (const image of operation[2]) paint(image.transform);
        break;
      case "constructPath":
        drawing.outlines += operation[2][0]?.length ?? 0;
        break;
    }
  }
  for (const glyph of drawing.glyphs.slice(0, covered)) Object.assign(glyph, HIDDEN);
  return { ...drawing, damaged: hidesTumor(written) };
}

function show(shown: Shown[], state: State, drawing: Drawing, written: Written[]): void {
  const { font, size } = state;
  const stretch = state.setHScale / 100;
  const line = multiply(state.matrix, state.lineMatrix);
  for (const item of shown) {
    if (typeof item === "number") {
      state.pen -= (item / 1000) * size * stretch;
      continue;
    }
    const width = item.width * font.unit;
    const matrix = multiply(line, [size * stretch, 0, 0, size, state.pen, state.setTextRise]);
    const glyph = place(font.pictorial && item.unicode.trim() ? "•" : item.unicode, width, matrix, font);
    const [left, top, right, bottom] = glyph.box;
    const onPage = right >= 0 && bottom >= 0 && left <= drawing.width && top <= drawing.height;
    if (state.setTextRenderingMode === INVISIBLE) Object.assign(glyph, HIDDEN);
    const isShown = onPage && glyph.size > 0 && (matrix[0] !== 0 || matrix[1] !== 0);
    if (isShown) drawing.glyphs.push(glyph);
    written.push({ text: glyph.text, isShown });
    state.pen += (width * size + state.setCharSpacing + (item.isSpace ? state.setWordSpacing : 0)) * stretch;
  }
}

function place(text: string, width: number, matrix: Matrix, font: Font): Glyph {
  const degrees = (Math.atan2(matrix[1], matrix[0]) * 180) / Math.PI;
  // The text layer of a scan is a little askew, and not by the same angle on every line.
  const square = Math.round(degrees / 90) * 90;
  const angle = ((Math.abs(degrees - square) < 10 ? square : Math.round(degrees)) + 360) % 360;
  const [along, , , across, left, baseline] = multiply(upright(angle), matrix);
  // Bitmap fonts have a scale of their own, so that their nominal size says nothing.
  const size = font.type3 && Math.abs(across) < 3 ? 10 : Math.abs(across);
  const box = transformBox(matrix, [0, -0.2, width, 0.8]);
  return { text, left, right: left + width * along, baseline, size, bold: font.bold, box, angle };
}
