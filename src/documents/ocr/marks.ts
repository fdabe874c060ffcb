import { greatest } from "d3-array";
import type { Box } from "../pdf/geometry.js";
import type { Raster } from "./raster.js";

/** Darker than this is ink. Print that shows through from the back stays lighter. */
export const INK = 175;
/** The longer side of a letter at 300 dpi, in pixels, from small print to a heading. */
const LETTER = { least: 12, most: 110 };
const MAX_SKEW = 10;

export interface Ink {
  /** Blots of about a letter's size. Specks, rules and frames are not among them. */
  marks: Box[];
  /** The share of the page that is ink, without its rim, where scanners leave shadows and punched holes. */
  cover: number;
}

export function inkOf({ pixels, width, height }: Raster): Ink {
  const seen = new Uint8Array(pixels.length);
  const marks: Box[] = [];
  const pending: number[] = [];
  const visit = (at: number): void => {
    if (seen[at] || (pixels[at] ?? 255) >= INK) return;
    seen[at] = 1;
    pending.push(at);
  };
  let inked = 0;
  for (let first = 0; first < pixels.length; first++) {
    if ((pixels[first] as number) >= INK || seen[first]) continue;
    let [left, top, right, bottom, area, inner] = [width, height, 0, 0, 0, 0];
    visit(first);
    for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
      const x = at % width;
      const y = (at - x) / width;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = Math.max(bottom, y + 1);
      area += 1;
      if (Math.abs(x / width - 0.5) < 0.41 && Math.abs(y / height - 0.5) < 0.45) inner += 1;
      if (x > 0) visit(at - 1);
      if (x < width - 1) visit(at + 1);
      visit(at - width);
      visit(at + width);
    }
    const [shorter, longer] = [Math.min(right - left, bottom - top), Math.max(right - left, bottom - top)];
    if (longer < LETTER.least || shorter < 3) continue;
    if (shorter > 8 || longer <= LETTER.most) inked += inner;
    if (longer <= LETTER.most && area > 40) marks.push([left, top, right, bottom]);
  }
  return { marks, cover: inked / pixels.length };
}

/**
 * The angle of the text lines in degrees clockwise, near 0 or near 90: the one at which the marks line up best.
 * It does not tell whether the text is upside down.
 */
export function slantOf(marks: Box[]): number {
  const square = runsDown(marks) ? 90 : 0;
  const crowding = (degrees: number): number => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    const rows = new Map<number, number>();
    let pairs = 0;
    for (const [left, top, right, bottom] of marks) {
      const row = Math.round(((top + bottom) * cos - (left + right) * sin) / 2 / 4);
      for (const near of [-2, -1, 0, 1, 2]) pairs += (3 - Math.abs(near)) * (rows.get(row + near) ?? 0);
      rows.set(row, (rows.get(row) ?? 0) + 1);
    }
    return pairs;
  };
  const best = (around: number, reach: number, step: number): number => {
    const angles = Array.from({ length: (2 * reach) / step + 1 }, (_, index) => around - reach + index * step);
    return greatest([around, ...angles], crowding) ?? around;
  };
  const slant = Math.round(10 * best(best(square, MAX_SKEW, 0.5), 0.5, 0.1)) / 10;
  return crowding(slant) > 1.04 * crowding(square) ? slant : square;
}

/** Whether the lines run vertically. A character is nearer to the next character than to the next line. */
function runsDown(marks: Box[]): boolean {
  let votes = 0;
  const stride = Math.ceil(marks.length / 300);
  for (let index = 0; index < marks.length; index += stride) {
    const mark = marks[index] as Box;
    let [nearest, isBelow] = [Infinity, false];
    for (const other of marks) {
      const across = Math.abs(other[0] + other[2] - mark[0] - mark[2]);
      const down = Math.abs(other[1] + other[3] - mark[1] - mark[3]);
      if (other !== mark && across + down < nearest) [nearest, isBelow] = [across + down, down > across];
    }
    votes += isBelow ? 1 : -1;
  }
  return votes > 0;
}
