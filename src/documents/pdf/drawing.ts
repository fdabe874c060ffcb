import type { Page } from "../../text/reading.js";
import { symbolCharacter } from "../ticks.js";
import {
  type Box,
  grown,
  holdsCentre,
  IDENTITY,
  intersection,
  type Matrix,
  multiply,
  overlaps,
  type Piece,
  transformBox,
  union,
  upright,
} from "./geometry.js";
import { hidesTumor, type Written } from "./lost-text.js";
import { isSquared, lightnessOf, outlinesOf, type Paint } from "./paints.js";

export interface Glyph extends Piece {
  /** The direction of reading on the displayed page, in degrees clockwise. */
  angle: number;
}

export interface DrawnGlyph extends Glyph {
  /** The part of its box that small letters fill. */
  core: Box;
  /** Counts the page's glyphs, shown or not. */
  serial: number;
  order: Paint["order"];
  lightness: number;
  /** `unpainted` text is set to be invisible, like the text layer of a scan. */
  visibility: "painted" | "unpainted" | "clipped";
  /** A mask, a transparent group or a clip that is no rectangle may hide it. */
  isMasked: boolean;
  isFontMissing: boolean;
  /** The id of the annotation or form field that draws it. */
  annotation: string | undefined;
}

/** The glyphs that show, and the places of which that cannot be told, with any text that is at stake there. */
export interface Seen {
  glyphs: Glyph[];
  obscured: { box: Box; text: string }[];
}

/** All that a page draws. */
export interface Trace extends Drawing {
  glyphs: DrawnGlyph[];
  paints: Paint[];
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
  /** The name of a font whose characters are bullets and boxes, whatever they claim to be. */
  pictorial: string | undefined;
  /** It is neither embedded nor a standard font. */
  missing: boolean;
  /** The share of the font size that one unit of a glyph's width stands for. */
  unit: number;
  type3: boolean;
}

/** A number moves the pen back, in thousandths of the font size. */
type Shown = number | { unicode: string; width: number; isSpace: boolean };

/** The operations of pdf.js that place text, shapes and images. Others occur and are passed over. */
export type Operation =
  | ["save" | "restore" | "beginText" | "nextLine" | "paintFormXObjectEnd" | "endAnnotation" | "endGroup"]
  | [
      | "clip"
      | "eoClip"
      | "shadingFill"
      | "setFillColorN"
      | "setStrokeColorN"
      | "beginMarkedContent"
      | "endMarkedContent",
    ]
  | ["beginLayer", isOn: boolean]
  | ["beginGroup", { matrix: Matrix | null; bbox: Box | null }]
  | ["setFillRGBColor" | "setStrokeRGBColor", string]
  | ["setFillAlpha" | "setStrokeAlpha" | "setLineWidth", number]
  | ["setMask", boolean]
  | ["paintImageXObject" | "paintInlineImageXObject" | "paintImageMaskXObject" | "paintSolidColorImageMask"]
  | ["paintImageMaskXObjectGroup", { transform: Matrix }[]]
  | ["paintInlineImageXObjectGroup", unknown, { transform: Matrix }[]]
  | ["transform", ...Matrix]
  | ["setTextMatrix", Matrix]
  | ["paintFormXObjectBegin", Matrix | null, Box | null]
  | ["beginAnnotation", string, Box, Matrix, Matrix]
  | ["setCharSpacing" | "setWordSpacing" | "setHScale" | "setLeading" | "setTextRise" | "setTextRenderingMode", number]
  | ["moveText" | "setLeadingMoveText", number, number]
  | ["setFont", string, number]
  | ["showText", Shown[]]
  | ["constructPath", painting: string, [ArrayLike<number> | null]];

const INITIAL = {
  matrix: IDENTITY,
  lineMatrix: IDENTITY,
  pen: 0,
  font: { bold: false, pictorial: undefined, missing: false, unit: 0.001, type3: false } as Font,
  size: 0,
  setCharSpacing: 0,
  setWordSpacing: 0,
  setHScale: 100,
  setLeading: 0,
  setTextRise: 0,
  setTextRenderingMode: 0,
  setLineWidth: 1,
  setFillAlpha: 1,
  setStrokeAlpha: 1,
  /** Lightness, as in `Paint`. */
  fill: 0 as number | undefined,
  stroke: 0 as number | undefined,
  clip: [-Infinity, -Infinity, Infinity, Infinity] as Box,
  isMasked: false,
  annotation: undefined as string | undefined,
};
/** Text rendering modes. */
const [STROKED, UNPAINTED] = [
  [1, 5],
  [3, 7],
];
/** In points. Nobody can read smaller type. */
const SMALLEST = 1;
/** Invisible text comes from another program's text recognition, which left no confidence values. */
export const RECOGNIZED = { confidence: 100 };
const UNIT_SQUARE = [0, 0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 1, 4];
type State = typeof INITIAL;

/**
 * Keeps the graphics and text state as in ISO 32000-1, sections 8.4 and 9.3 to 9.4. Layers that are switched off and
 * the annotations in `passedOver` draw nothing.
 */
export function trace(
  operations: Operation[],
  fonts: Map<string, Font>,
  page: Page,
  view: Matrix,
  passedOver: Set<string>,
): Trace {
  const drawing: Trace = { ...page, glyphs: [], paints: [], images: [], outlines: 0, damaged: false, imageLost: false };
  const saved: State[] = [];
  const written: Written[] = [];
  const layers: boolean[] = [];
  let state: State = { ...INITIAL, matrix: view };
  let [order, serial, clipsNext] = [0, 0, false];
  const isOn = (): boolean => !layers.includes(false) && !passedOver.has(state.annotation ?? "");
  const clipTo = (matrix: Matrix, box: Box | null): void => {
    if (box) state.clip = intersection(state.clip, transformBox(matrix, box));
  };
  const paintPath = (kind: Paint["kind"], path: ArrayLike<number>, matrix: Matrix): void => {
    const [colour, alpha] = kind === "stroke" ? [state.stroke, state.setStrokeAlpha] : [state.fill, state.setFillAlpha];
    const lightness = kind === "image" || colour === undefined ? undefined : 1 - (1 - colour) * alpha;
    const thickness = kind === "stroke" ? state.setLineWidth * Math.hypot(matrix[0], matrix[1]) : 0;
    for (const outline of isOn() && alpha > 0 ? outlinesOf(path, matrix) : []) {
      const box = intersection(grown(outline.box, thickness > 3 ? thickness / 2 : 0), state.clip);
      if (box[0] <= box[2] && box[1] <= box[3])
        drawing.paints.push({ ...outline, box, kind, lightness, thickness, order });
    }
  };
  const startLine = (lineMatrix: Matrix): void => void Object.assign(state, { lineMatrix, pen: 0 });
  const move = (x: number, y: number): void => startLine(multiply(state.lineMatrix, [1, 0, 0, 1, x, y]));
  const paint = (matrix: Matrix): void => {
    if (isOn()) drawing.images.push(transformBox(multiply(state.matrix, matrix), [0, 0, 1, 1]));
    paintPath("image", UNIT_SQUARE, multiply(state.matrix, matrix));
  };

  for (const operation of operations) {
    order++;
    switch (operation[0]) {
      case "save":
        saved.push({ ...state });
        break;
      case "paintFormXObjectBegin":
        saved.push({ ...state });
        state.matrix = multiply(state.matrix, operation[1] ?? IDENTITY);
        clipTo(state.matrix, operation[2]);
        break;
      case "beginGroup":
        saved.push({ ...state });
        // A group is made transparent as a whole, whatever its content sets.
        state.isMasked ||= state.setFillAlpha < 1;
        clipTo(multiply(state.matrix, operation[1].matrix ?? IDENTITY), operation[1].bbox);
        break;
      case "restore":
      case "endGroup":
      case "paintFormXObjectEnd":
        state = saved.pop() ?? state;
        break;
      case "beginAnnotation":
        state = { ...INITIAL, matrix: multiply(multiply(view, operation[3]), operation[4]), annotation: operation[1] };
        clipTo(view, operation[2]);
        break;
      case "beginLayer":
      case "beginMarkedContent":
        layers.push(operation[0] !== "beginLayer" || operation[1]);
        break;
      case "endMarkedContent":
        layers.pop();
        break;
      case "clip":
      case "eoClip":
        clipsNext = true;
        break;
      case "setMask":
        state.isMasked ||= operation[1];
        break;
      case "setFillRGBColor":
        state.fill = lightnessOf(operation[1]);
        break;
      case "setStrokeRGBColor":
        state.stroke = lightnessOf(operation[1]);
        break;
      case "setFillColorN":
        state.fill = undefined;
        break;
      case "setStrokeColorN":
        state.stroke = undefined;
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
      case "setLineWidth":
      case "setFillAlpha":
      case "setStrokeAlpha":
        state[operation[0]] = operation[1];
        break;
      case "setFont":
        state.font = fonts.get(operation[1]) ?? INITIAL.font;
        state.size = operation[2];
        break;
      case "showText":
        for (const glyph of show(operation[1], state, order, serial)) {
          serial++;
          if (!isOn()) continue;
          const isShown = overlaps(glyph.box, [0, 0, page.width, page.height]) && glyph.size >= SMALLEST;
          if (isShown) drawing.glyphs.push(glyph);
          // What a form field does not show is taken from its value.
          if (!state.annotation) written.push({ text: glyph.text, isShown });
        }
        break;
      case "paintSolidColorImageMask":
        paintPath("fill", UNIT_SQUARE, state.matrix);
        break;
      case "shadingFill":
        state.fill = undefined;
        paintPath("fill", UNIT_SQUARE, [page.width, 0, 0, page.height, 0, 0]);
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
      case "constructPath": {
        const path = operation[2][0] ?? [];
        drawing.outlines += path.length;
        if (/fill/i.test(operation[1])) paintPath("fill", path, state.matrix);
        if (/stroke/i.test(operation[1])) paintPath("stroke", path, state.matrix);
        if (clipsNext) clipToPath(state, path);
        clipsNext = false;
        break;
      }
    }
  }
  return { ...drawing, damaged: hidesTumor(written) };
}

function clipToPath(state: State, path: ArrayLike<number>): void {
  const outlines = outlinesOf(path, state.matrix);
  if (outlines.length === 0) return;
  state.clip = intersection(state.clip, outlines.map(({ box }) => box).reduce(union));
  state.isMasked ||=
    outlines.length > 1 || outlines.some((outline) => !isSquared(outline) || outline.points.length > 6);
}

/** Places the glyphs, numbered from `serial`, and moves the pen. */
function show(shown: Shown[], state: State, order: number, serial: number): DrawnGlyph[] {
  const { font, size, isMasked, annotation, setTextRenderingMode: mode } = state;
  const stretch = state.setHScale / 100;
  const line = multiply(state.matrix, state.lineMatrix);
  const [colour, alpha] = STROKED.includes(mode)
    ? [state.stroke, state.setStrokeAlpha]
    : [state.fill, state.setFillAlpha];
  const lightness = 1 - (1 - (colour ?? 1)) * alpha;
  const painting = UNPAINTED.includes(mode) || alpha === 0 ? "unpainted" : "painted";
  const glyphs: DrawnGlyph[] = [];
  for (const item of shown) {
    if (typeof item === "number") {
      state.pen -= (item / 1000) * size * stretch;
      continue;
    }
    const width = item.width * font.unit;
    const matrix = multiply(line, [size * stretch, 0, 0, size, state.pen, state.setTextRise]);
    state.pen += (width * size + state.setCharSpacing + (item.isSpace ? state.setWordSpacing : 0)) * stretch;
    const placed = place(width, matrix, font);
    const core = transformBox(matrix, [0.15 * width, 0.05, 0.85 * width, 0.5]);
    // Spelt out, since spreading one object into another is several times slower, and this runs for every glyph.
    glyphs.push({
      text: characterOf(item.unicode, width, font),
      left: placed.left,
      right: placed.right,
      baseline: placed.baseline,
      size: matrix[0] === 0 && matrix[1] === 0 ? 0 : placed.size,
      bold: font.bold,
      box: placed.box,
      angle: placed.angle,
      core,
      serial: serial + glyphs.length,
      order,
      lightness,
      visibility: holdsCentre(state.clip, core) ? painting : "clipped",
      isMasked,
      isFontMissing: font.missing,
      annotation,
    });
  }
  return glyphs;
}

function characterOf(unicode: string, width: number, { pictorial }: Font): string {
  if (unicode === "" && width > 0) return "\uFFFD";
  if (!pictorial || unicode.trim() === "" || /^[☐☑☒□❏-❒○◉✓-✘]$/.test(unicode)) return unicode;
  return /^[\x21-\xFF\uF020-\uF0FF]$/.test(unicode) ? symbolCharacter(unicode.charCodeAt(0), pictorial) : "•";
}

function place(width: number, matrix: Matrix, font: Font): Omit<Glyph, "text" | "bold"> {
  const degrees = (Math.atan2(matrix[1], matrix[0]) * 180) / Math.PI;
  // The text layer of a scan is a little askew, and not by the same angle on every line.
  const square = Math.round(degrees / 90) * 90;
  const angle = ((Math.abs(degrees - square) < 10 ? square : Math.round(degrees)) + 360) % 360;
  const [along, , , across, left, baseline] = multiply(upright(angle), matrix);
  // Bitmap fonts have a scale of their own, so that their nominal size says nothing.
  const size = font.type3 && Math.abs(across) < 3 ? 10 : Math.abs(across);
  const box = transformBox(matrix, [0, -0.2, width, 0.8]);
  return { left, right: left + width * along, baseline, size, box, angle };
}
