// To print transparency, a driver cuts the page into tiles and draws one after the other, each under its own clip.
// A letter on the edge between two tiles is drawn in both.
import { group, least } from "d3-array";
import type { DrawnGlyph } from "./drawing.js";
import { chunk } from "./geometry.js";

/** In points: how exactly two drawings of a letter coincide. */
const PLAY = 0.5;
/** In font sizes: how far the rest of a line may lie under its start, or behind it. */
const [OVERLAP, GAP] = [1, 0.8];

type Stretch = [DrawnGlyph, ...DrawnGlyph[]];

/** Leaves out the clipped copies of letters that show, and puts the pieces of each line back together. */
export function withoutTiling(glyphs: DrawnGlyph[]): DrawnGlyph[] {
  const clipped = glyphs.filter(({ visibility }) => visibility === "clipped");
  if (clipped.length === 0) return glyphs;
  const shown = group(
    glyphs.filter(({ visibility }) => visibility === "painted"),
    ({ text }) => text,
    ({ baseline }) => Math.round(baseline),
  );
  const isCopy = ({ text, left, baseline }: DrawnGlyph): boolean =>
    around(shown.get(text), baseline).some((other) => Math.abs(other.left - left) < PLAY);
  const copies = new Set(clipped.filter(isCopy));
  return copies.size === 0 ? glyphs : rejoined(glyphs.filter((glyph) => !copies.has(glyph)));
}

function around<Item>(byBaseline: Map<number, Item[]> | undefined, baseline: number): Item[] {
  return [-1, 0, 1].flatMap((offset) => byBaseline?.get(Math.round(baseline) + offset) ?? []);
}

function rejoined(glyphs: DrawnGlyph[]): DrawnGlyph[] {
  const stretches = chunk(glyphs, continues);
  const byBaseline = group(stretches, ([{ baseline }]) => Math.round(baseline));
  const next = new Map<Stretch, Stretch>();
  const followers = new Set<Stretch>();
  for (const stretch of stretches) {
    const last = stretch.at(-1) as DrawnGlyph;
    const candidates = around(byBaseline, last.baseline).filter(
      (other) => !followers.has(other) && other[0].left > stretch[0].left && continues(other[0], last),
    );
    const follower = least(candidates, ([{ left }]) => left);
    if (!follower) continue;
    next.set(stretch, follower);
    followers.add(follower);
  }
  return stretches.flatMap((first) => {
    const line: Stretch[] = [];
    if (!followers.has(first)) for (let at: Stretch | undefined = first; at; at = next.get(at)) line.push(at);
    return line.flat();
  });
}

function continues(glyph: DrawnGlyph, last: DrawnGlyph): boolean {
  const gap = (glyph.left - last.right) / last.size;
  return glyph.angle === last.angle && Math.abs(glyph.baseline - last.baseline) < PLAY && gap > -OVERLAP && gap < GAP;
}
