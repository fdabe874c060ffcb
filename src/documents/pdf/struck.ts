// A PDF has no property for struck-out text: a line is drawn through it, by the page or by an annotation.
import { group } from "d3-array";
import type { Glyph, Seen } from "./drawing.js";
import { type Box, chunk, grown, IDENTITY, type Matrix, transformBox, union, upright } from "./geometry.js";
import { indexByPlace, isDark, type Paint, type Point, segmentsOf } from "./paints.js";

/** How far above the baseline a line strikes out, in font sizes. Lower it underlines. */
const [LOWEST, HIGHEST] = [0.12, 0.55];
/** In font sizes. A line that runs on further than this beyond its text may be a form's rule under misplaced type. */
const OVERHANG = 1.5;
/** In points. A filled shape that is thicker is an area. */
const THICKEST = 3;

interface Stroke {
  from: Point;
  to: Point;
  box: Box;
}

/** Struck glyphs lose their text and keep their place, so that what stands around them closes up. */
export function withoutStruck({ glyphs, obscured }: Seen, paints: Paint[], height: number): Seen {
  const strokes = paints.filter(isDark).flatMap(strokesOf);
  if (strokes.length === 0) return { glyphs, obscured };
  const strokesAt = indexByPlace(strokes, height);
  // A check box that was written into the text would be crossed by its own frame.
  const crossings = glyphs
    .filter(({ text }) => !/[☐☒□]/.test(text))
    .flatMap((glyph) => strokesAt(glyph.box).flatMap((stroke) => (crosses(stroke, glyph) ? [{ stroke, glyph }] : [])));
  const struck = new Set<Glyph>();
  const crossed = new Set<Glyph>();
  for (const [stroke, own] of group(crossings, ({ stroke }) => stroke)) {
    const hit = own.map(({ glyph }) => glyph);
    for (const glyph of hit) (isStrike(stroke, hit) ? struck : crossed).add(glyph);
  }
  const unsure = chunk(
    glyphs.filter((glyph) => crossed.has(glyph) && !struck.has(glyph) && /[\p{L}\d]/u.test(glyph.text)),
    (glyph, last) => glyph.baseline === last.baseline,
  ).map((row) => ({ box: grown(row.map(({ box }) => box).reduce(union), -0.2 * row[0].size), text: "" }));
  return {
    glyphs: glyphs.map((glyph) => (struck.has(glyph) ? { ...glyph, text: "" } : glyph)),
    obscured: [...obscured, ...unsure],
  };
}

function strokesOf(paint: Paint): Stroke[] {
  const [left, top, right, bottom] = paint.box;
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  let segments: [Point, Point][] = [];
  if (paint.kind === "stroke") segments = segmentsOf(paint);
  else if (bottom - top <= THICKEST && right - left > bottom - top)
    segments.push([
      [left, y],
      [right, y],
    ]);
  else if (right - left <= THICKEST)
    segments.push([
      [x, top],
      [x, bottom],
    ]);
  return segments.map(([from, to]) => ({ from, to, box: transformBox(IDENTITY, [...from, ...to]) }));
}

/** The stroke's ends as the glyph's text reads, from left to right. */
function levelled({ from, to }: Stroke, { angle }: Glyph): [Point, Point] {
  const [a, b, c, d]: Matrix = upright(angle);
  const [one, other] = [from, to].map(([x, y]): Point => [a * x + c * y, b * x + d * y]) as [Point, Point];
  return one[0] <= other[0] ? [one, other] : [other, one];
}

/** Whether it passes through the glyph's middle. Upright lines are a table's or a field's. */
function crosses(stroke: Stroke, glyph: Glyph): boolean {
  const [[x0, y0], [x1, y1]] = levelled(stroke, glyph);
  const middle = (glyph.left + glyph.right) / 2;
  if (middle < x0 || middle > x1 || x1 - x0 < 0.5) return false;
  const above = (glyph.baseline - (y0 + ((y1 - y0) * (middle - x0)) / (x1 - x0))) / glyph.size;
  return above > LOWEST && above < HIGHEST;
}

function isStrike(stroke: Stroke, hit: Glyph[]): boolean {
  const [first] = hit as [Glyph];
  const [[x0, y0], [x1, y1]] = levelled(stroke, first);
  const reach = OVERHANG * first.size;
  const isLevel = Math.abs(y1 - y0) < Math.min(0.3 * first.size, 0.1 * (x1 - x0));
  return isLevel && hit.some(({ left }) => left - x0 < reach) && hit.some(({ right }) => x1 - right < reach);
}
