// Check boxes that are drawn as shapes: a printed or flattened form, and Word's legacy fields.
import { drawnTick } from "../ticks.js";
import type { Glyph } from "./drawing.js";
import { joinedFrames } from "./frames.js";
import { areaOf, type Box, grown, holdsCentre } from "./geometry.js";
import { indexByPlace, isDark, isSquared, type Paint, segmentsOf } from "./paints.js";

/** A box's side in points. Bullets are smaller. */
const [SMALLEST, LARGEST] = [6, 20];
const CROSS = /^[xX×✓✔✕✖✗✘●■•]$/;
const EMPTY_BOX = /^[☐□❑❏❐❒○]$/;

/** Writes each drawn box into its line, and ticks a box from a font that has a cross put on it. */
export function withDrawnBoxes(glyphs: Glyph[], drawn: Paint[], height: number): Glyph[] {
  const paints = [...drawn, ...joinedFrames(drawn, LARGEST, height)];
  const typed = glyphs.filter(({ text }) => EMPTY_BOX.test(text));
  const squares = paints.filter(isSquare);
  if (squares.length + typed.length === 0) return glyphs;
  const [paintsAt, glyphsAt] = [indexByPlace(paints, height), indexByPlace(glyphs, height)];
  const signsIn = (box: Box): Glyph[] =>
    glyphsAt(box).filter((glyph) => glyph.text.trim() !== "" && holdsCentre(box, glyph.box));
  const isMarked = (box: Box): boolean => paintsAt(box).some((paint) => isMark(paint, box));

  let all = glyphs;
  const found: Box[] = [];
  for (const { box, kind } of squares.toSorted((a, b) => areaOf(b.box) - areaOf(a.box))) {
    if (found.some((other) => holdsCentre(other, box))) continue;
    const signs = signsIn(box);
    // Boxes that touch are a grid or a comb for digits, and a shape with holes is a letter of a logo.
    const hasNeighbour = paintsAt(grown(box, 0.5)).some((other) => isSquare(other) && !holdsCentre(box, other.box));
    const isTicked = signs.length > 0 || isMarked(box);
    const isFrame = kind === "stroke" || paintsAt(box).some((mark) => mark.kind === "stroke" && isMark(mark, box));
    if (hasNeighbour || !isFrame || !signs.every(({ text }) => CROSS.test(text))) continue;
    found.push(box);
    all = withSign(
      all.filter((glyph) => !signs.includes(glyph)),
      box,
      drawnTick(isTicked),
    );
  }
  for (const empty of typed) {
    const crosses = signsIn(empty.box).filter(({ text }) => CROSS.test(text));
    if (crosses.length === 0 && !isMarked(empty.box)) continue;
    all = all.flatMap((glyph) =>
      glyph === empty ? { ...glyph, text: drawnTick(true) } : crosses.includes(glyph) ? [] : glyph,
    );
  }
  return all;
}

/** Sets a sign at the box, as a word on the line of the nearest text. A box with no text beside it says nothing. */
export function withSign(glyphs: Glyph[], box: Box, text: string): Glyph[] {
  const [left, top, right, bottom] = box;
  let [nearest, least] = [-1, Infinity];
  for (const [index, glyph] of glyphs.entries()) {
    if (glyph.angle !== 0 || glyph.text.trim() === "") continue;
    const offset = Math.abs(glyph.baseline - 0.3 * glyph.size - (top + bottom) / 2);
    const distance = Math.abs(glyph.left + glyph.right - left - right) / 2 + 10 * offset;
    if (offset < 0.8 * glyph.size && distance < least) [nearest, least] = [index, distance];
  }
  const beside = glyphs[nearest];
  if (!beside) return glyphs;
  const { baseline, size } = beside;
  const inset = (right - left) / 4;
  const sign: Glyph = { text, left: left + inset, right: right - inset, baseline, size, bold: false, box, angle: 0 };
  return glyphs.toSpliced(beside.left < left ? nearest + 1 : nearest, 0, sign);
}

function isSquare(paint: Paint): boolean {
  const [width, height] = [paint.box[2] - paint.box[0], paint.box[3] - paint.box[1]];
  const isShaped = paint.isCurved ? paint.points.length > 8 : isSquared(paint);
  const isSized = width >= SMALLEST && width <= LARGEST && Math.abs(width - height) < 0.2 * width;
  return paint.kind !== "image" && isDark(paint) && isSized && isShaped && paint.points.length > 3;
}

/** A cross, a tick or a dot. A field's background and its bevelled edge fill the box, and are none. */
function isMark(paint: Paint, box: Box): boolean {
  const size = box[2] - box[0];
  const extent = Math.max(paint.box[2] - paint.box[0], paint.box[3] - paint.box[1]);
  if (!holdsCentre(grown(box, -0.1 * size), paint.box) || extent > 3 * size || extent < 0.2 * size) return false;
  if (paint.kind === "image") return extent < size;
  if (paint.kind === "fill")
    return isDark(paint) && (extent < 0.8 * size || (!isSquare(paint) && paint.points.length > 7));
  const isSlanted = segmentsOf(paint).some(
    ([[x0, y0], [x1, y1]]) => Math.min(Math.abs(x1 - x0), Math.abs(y1 - y0)) > 0.3,
  );
  // A round button's bevel is two half circles.
  return (
    isSlanted &&
    !(paint.isCurved && isSquare(paint)) &&
    !(paint.isCurved && paint.points.length < 24 && extent > 0.6 * size && extent < 1.1 * size)
  );
}
