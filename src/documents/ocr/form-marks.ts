// Tesseract knows neither check boxes nor struck-out words, so both are looked for in the pixels.
import type { Line, Word } from "tesseract.js";
import { type Box, grown, holdsCentre } from "../pdf/geometry.js";
import { drawnTick } from "../ticks.js";
import { INK } from "./marks.js";
import type { Raster } from "./raster.js";

/** A check box's shortest side at 300 dpi, in pixels. */
const SMALLEST = 24;

/** Writes each check box among the marks into its line, and takes all confidence from a word with a line through it. */
export function withFormMarks(lines: Line[], marks: Box[], raster: Raster): Line[] {
  const boxes = marks.filter((mark) => isFrame(mark, raster));
  const placed = new Set<Box>();
  return lines.map((line) => {
    const own = boxes.filter((box) => !placed.has(box) && holdsCentre([0, line.bbox.y0, Infinity, line.bbox.y1], box));
    for (const box of own) placed.add(box);
    const words = line.words
      .filter((word) => !own.some((box) => holdsCentre(grown(box, 4), boxOf(word))))
      .map((word) => (isStruck(word, raster) ? { ...word, confidence: 0 } : word));
    const ticks = own.map((box): Word => {
      const text = drawnTick(inkShare(grown(box, -Math.round((box[2] - box[0]) / 5)), raster) > 0.06);
      return {
        ...(line.words[0] as Word),
        text,
        confidence: 100,
        bbox: { x0: box[0], y0: box[1], x1: box[2], y1: box[3] },
      };
    });
    return { ...line, words: [...ticks, ...words].sort((a, b) => a.bbox.x0 - b.bbox.x0) };
  });
}

function boxOf({ bbox: { x0, y0, x1, y1 } }: Word): Box {
  return [x0, y0, x1, y1];
}

/** A square with four unbroken sides, which no letter has. */
function isFrame(box: Box, raster: Raster): boolean {
  const [left, top, right, bottom] = box;
  if (right - left < SMALLEST || Math.abs(right - left - (bottom - top)) > 0.15 * (right - left)) return false;
  const sides = (depth: number): Box[] => [
    [left, top + depth, right, top + depth + 1],
    [left, bottom - depth - 1, right, bottom - depth],
    [left + depth, top, left + depth + 1, bottom],
    [right - depth - 1, top, right - depth, bottom],
  ];
  const isWhole = (side: number): boolean =>
    [0, 1, 2].some((depth) => inkShare(sides(depth)[side] as Box, raster) > 0.92);
  return [0, 1, 2, 3].every(isWhole) && inkShare(box, raster) < 0.8;
}

function isStruck(word: Word, raster: Raster): boolean {
  const [left, top, right, bottom] = boxOf(word);
  const height = bottom - top;
  if (height < 15 || right - left < 3 * height) return false;
  for (let y = Math.round(top + 0.35 * height); y < top + 0.65 * height; y++) {
    if (inkShare([left, y, right, y + 1], raster) > 0.97) return true;
  }
  return false;
}

function inkShare([left, top, right, bottom]: Box, { pixels, width }: Raster): number {
  let inked = 0;
  for (let y = top; y < bottom; y++)
    for (let x = left; x < right; x++) if ((pixels[y * width + x] ?? 255) < INK) inked++;
  return inked / ((right - left) * (bottom - top));
}
