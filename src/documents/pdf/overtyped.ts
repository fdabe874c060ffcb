import type { Glyph, Seen } from "./drawing.js";
import { chunk, grown, union } from "./geometry.js";

/** Fewer signs on top of others are an accent, a ligature or a slashed zero. */
const FEWEST = 4;
/** Underscores and dots are left out, since a form's answers are typed onto them. */
const INKED = /^[\p{L}\d#=/–—-]$/u;

/** The places where one text is printed over another, as when a line is crossed out with `XXXX`. */
export function overtyped(glyphs: Glyph[]): Seen["obscured"] {
  const typed = glyphs.filter(
    ({ text, angle, confidence }) => angle === 0 && confidence === undefined && INKED.test(text),
  );
  const lines = chunk(
    typed.sort((a, b) => a.baseline - b.baseline),
    (glyph, _, [first = glyph]) => glyph.baseline - first.baseline < 0.3 * Math.min(glyph.size, first.size),
  );
  return lines.flatMap((line) => {
    const hit = line.sort((a, b) => middleOf(a) - middleOf(b)).filter((glyph, at) => collide(line[at - 1], glyph));
    if (hit.length < FEWEST) return [];
    return { box: grown(hit.map(({ box }) => box).reduce(union), -0.2 * line[0].size), text: "" };
  });
}

function middleOf({ left, right }: Glyph): number {
  return (left + right) / 2;
}

/** The same letter twice is bold type, and much larger type is a watermark. */
function collide(before: Glyph | undefined, glyph: Glyph): boolean {
  if (!before || before.text === glyph.text) return false;
  const isAlike = Math.max(before.size, glyph.size) < 2 * Math.min(before.size, glyph.size);
  return isAlike && middleOf(glyph) < before.right && middleOf(before) > glyph.left;
}
