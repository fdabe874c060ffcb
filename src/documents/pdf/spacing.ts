import { chunk, median, type Piece } from "./geometry.js";

/** In font sizes: more than kerning adds between two letters, and less than parts two cells. */
const [LEAST, MOST] = [0.05, 1];
const FEWEST_GLYPHS = 4;

/** Widens letter-spaced glyphs by their usual gap, so that only the gaps between their words remain. */
export function withoutLetterSpacing(glyphs: Piece[]): Piece[] {
  const gap = (left: Piece | undefined, right: Piece | undefined): number =>
    left && right && Math.abs(left.baseline - right.baseline) < 0.2 * left.size
      ? (right.left - left.right) / left.size
      : Infinity;
  const isApart = (glyph: Piece, last: Piece): boolean =>
    glyph.text.length <= 3 && glyph.confidence === undefined && gap(last, glyph) > LEAST && gap(last, glyph) < MOST;
  const stretches = chunk(glyphs, isApart);
  if (stretches.every(({ length }) => length < FEWEST_GLYPHS)) return glyphs;
  return stretches.flatMap((stretch, index) => {
    if (stretch.length < FEWEST_GLYPHS) return stretch;
    const usual = median(stretch.slice(1).map((glyph, at) => gap(stretch[at], glyph)));
    // The first and the last glyph may belong to ordinary words, as in `Gleason 3 + 4 = 7 und`.
    const joins = (left: Piece | undefined, right: Piece | undefined): boolean =>
      Math.abs(gap(left, right)) <= LEAST && /\S/.test(left?.text ?? "") && /\S/.test(right?.text ?? "");
    const first = joins(stretches[index - 1]?.at(-1), stretch[0]) ? 1 : 0;
    const last = stretch.length - (joins(stretch.at(-1), stretches[index + 1]?.[0]) ? 2 : 1);
    if (last - first + 1 < FEWEST_GLYPHS) return stretch;
    return stretch.map((glyph, at) =>
      at >= first && at < last
        ? { ...glyph, right: glyph.right + Math.min(usual, gap(glyph, stretch[at + 1])) * glyph.size }
        : glyph,
    );
  });
}
