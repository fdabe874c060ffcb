import { greatest, least } from "d3-array";
import type { Glyph } from "./drawing.js";
import { type Box, chunk } from "./geometry.js";
import { isDark, isSquared, type Paint, segmentsOf } from "./paints.js";

interface Rule {
  left: number;
  right: number;
  y: number;
}

const DATE = /^\s*(?:ED:? ?)?(?:\d{1,2}[./] ?){0,2}(?:19|20)\d\d[*¹²³⁰-⁹⁾]*\s*$/;
/** In points: the shortest line that borders a cell, and how exactly borders meet. */
const [SHORTEST, PLAY] = [20, 3];

/** In a ruled table, repeats a date whose cell is merged over several rows in each of them. */
export function withMergedCells(glyphs: Glyph[], paints: Paint[]): Glyph[] {
  const rules = paints.filter((paint) => isDark(paint) && isSquared(paint)).flatMap(rulesOf);
  if (rules.length < 3) return glyphs;
  // Unlike an underline, a cell's border meets an upright one at either end.
  const uprights = paints.filter((paint) => isDark(paint) && paint.box[3] - paint.box[1] > 2 * PLAY);
  const meets = (x: number, y: number): boolean =>
    uprights.some(
      ({ box: [left, top, right, bottom] }) =>
        Math.min(Math.abs(left - x), Math.abs(right - x)) < PLAY && top - PLAY < y && y < bottom + PLAY,
    );
  const isFenced = ({ left, right, y }: Rule): boolean => meets(left, y) && meets(right, y);
  const runs = chunk(
    glyphs,
    // A footnote's mark belongs to the date before it.
    (glyph, last) =>
      Math.abs(glyph.baseline - last.baseline) < 0.6 * last.size &&
      Math.abs(glyph.left - last.right) < 0.6 * glyph.size,
  );
  return runs.flatMap((run) => {
    const { left, baseline, angle } = run[0];
    const level = run.filter((glyph) => glyph.baseline === baseline);
    if (angle !== 0 || !DATE.test(level.map(({ text }) => text).join(""))) return run;
    const own = rules.filter((rule) => rule.left < left + PLAY && rule.right > left + PLAY);
    const top = greatest(
      own.filter(({ y }) => y < baseline),
      ({ y }) => y,
    );
    const bottom = least(
      own.filter(({ y }) => y > baseline),
      ({ y }) => y,
    );
    if (!top || !bottom) return run;
    const isWithin = (y: number): boolean => y > top.y + PLAY && y < bottom.y - PLAY;
    // The borders between the rows of the other columns, under the same top border.
    const inner = rules.filter(
      (rule) =>
        isWithin(rule.y) &&
        isFenced(rule) &&
        rules.some((above) => Math.abs(above.y - top.y) < 1 && covers(above, rule)),
    );
    const others = runs.filter((other) => other !== run && other.some(({ text }) => text.trim() !== ""));
    const beside = others.filter(([first]) => first.baseline > top.y && first.baseline < bottom.y);
    const isAlone = beside.every(([first]) =>
      inner.some((rule) => first.left > rule.left - PLAY && first.left < rule.right),
    );
    if (inner.length === 0 || !isAlone) return run;
    const rowOf = (y: number): number => inner.filter((rule) => rule.y < y).length;
    const baselines = beside.map(([first]) => first.baseline).sort((a, b) => a - b);
    const rows = chunk(baselines, (y, last) => rowOf(y) === rowOf(last));
    return rows.length < 2
      ? run
      : rows.flatMap(([y]) => run.map((glyph) => ({ ...glyph, baseline: y + (glyph.baseline - baseline) })));
  });
}

function covers(outer: Rule, inner: Rule): boolean {
  return outer.left < inner.left + PLAY && outer.right > inner.right - PLAY;
}

function rulesOf(paint: Paint): Rule[] {
  const isLine = paint.box[3] - paint.box[1] < PLAY;
  const sides: Box[] = isLine
    ? [paint.box]
    : paint.kind === "stroke"
      ? segmentsOf(paint).map(([a, b]) => [...a, ...b])
      : [];
  return sides
    .map(([x0, y0, x1, y1]) => ({ left: Math.min(x0, x1), right: Math.max(x0, x1), y: (y0 + y1) / 2 }))
    .filter(({ left, right }) => right - left > SHORTEST);
}
