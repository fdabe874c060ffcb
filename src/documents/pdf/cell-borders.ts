import type { Glyph } from "./drawing.js";
import { indexByPlace, isDark, type Paint } from "./paints.js";

/** In points: the widest and the shortest line that parts two cells. */
const [WIDEST, SHORTEST] = [3, 10];

/** Marks each glyph that follows an upright border, since a full cell leaves no wider gap than a space. */
export function withCellStarts(glyphs: Glyph[], paints: Paint[], height: number): Glyph[] {
  const borders = paints.filter(
    (paint) => isDark(paint) && paint.box[2] - paint.box[0] < WIDEST && paint.box[3] - paint.box[1] > SHORTEST,
  );
  if (borders.length === 0) return glyphs;
  const bordersAt = indexByPlace(borders, height);
  let last: Glyph | undefined;
  return glyphs.map((glyph) => {
    if (glyph.text.trim() === "") return glyph;
    const before = last;
    last = glyph;
    if (!before || glyph.angle !== 0 || glyph.left <= before.right) return glyph;
    const y = glyph.baseline - 0.3 * glyph.size;
    const hasBorder = (left: number, right: number): boolean => bordersAt([left, y, right, y]).length > 0;
    // A form's comb has a border around each character.
    const isComb = hasBorder(before.left - glyph.size, before.left) && hasBorder(glyph.right, glyph.right + glyph.size);
    return hasBorder(before.right, glyph.left) && !isComb ? { ...glyph, startsCell: true } : glyph;
  });
}
