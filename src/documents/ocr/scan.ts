import { sum } from "d3-array";
import type { Line, Word } from "tesseract.js";
import type { Page } from "../../text/reading.js";
import type { Glyph } from "../pdf/drawing.js";
import { type Box, median, union } from "../pdf/geometry.js";
import { recognize } from "./engine.js";
import { withFormMarks } from "./form-marks.js";
import { glyphsOf } from "./glyphs.js";
import { inkOf, slantOf } from "./marks.js";
import { imageOf, type Raster, toRaster, turned, whitened } from "./raster.js";

/** A `picture` has nothing that looks like writing. An `illegible` page has writing that could not be read. */
export type Legibility = "blank" | "picture" | "illegible" | "doubtful" | "clear";

export interface Scan {
  /** One glyph per word, each followed by a space. Empty unless the page is `doubtful` or `clear`. */
  glyphs: Glyph[];
  legibility: Legibility;
  rotation: number;
}

interface Attempt {
  raster: Raster;
  rotation: number;
  lines: Line[];
}

/** Less ink than a short word has, as a share of the page. */
const BLANK = 0.00012;
/** Mean confidences. Upside-down text gets about 35, a fax 70 to 90, a clean scan over 90. */
const [LEGIBLE, UPRIGHT, CLEAR] = [50, 65, 80];
/** This many unrecognized characters in a row may be a word or a year. */
const PASSED_OVER = 4;

/** Recognizes the text in the picture of a page, whichever way it lies. */
export async function scan(picture: Raster, page: Page): Promise<Scan> {
  const paper = await whitened(picture);
  const { marks, cover } = inkOf(paper);
  if (marks.length < 4) return { glyphs: [], legibility: cover < BLANK ? "blank" : "picture", rotation: 0 };

  const { raster, rotation, lines: found } = await upright(paper, slantOf(marks));
  const letters = raster === paper ? marks : inkOf(raster).marks;
  const lines = [...found, ...(await recognizeRest(raster, passedOver(letters, found)))];
  const confidence = confidenceOf(lines);
  if (confidence < LEGIBLE || !wordsIn(lines).some((word) => word.confidence > UPRIGHT && word.text.length > 2)) {
    const legibility = cover < BLANK ? "blank" : wordsIn(lines).length > 10 ? "illegible" : "picture";
    return { glyphs: [], legibility, rotation: 0 };
  }
  const isDoubtful = confidence < CLEAR || passedOver(letters, lines).length > 0;
  const glyphs = glyphsOf(withFormMarks(lines, letters, raster), raster, page, {
    rotation,
    scale: picture.width / page.width,
  });
  return { glyphs, legibility: isDoubtful ? "doubtful" : "clear", rotation };
}

async function upright(paper: Raster, slant: number): Promise<Attempt> {
  const attempt = async (rotation: number): Promise<Attempt> => {
    const raster = await turned(paper, -rotation);
    return { raster, rotation, lines: await recognize(raster, "page") };
  };
  const first = await attempt(slant);
  if (confidenceOf(first.lines) >= UPRIGHT) return first;
  for (const turn of [180, 90, 270]) {
    const rotation = (slant + turn) % 360;
    const sample = confidenceOf(await recognize(await middleLines(await turned(paper, -rotation)), "block"));
    if (sample < LEGIBLE) continue;
    const other = await attempt(rotation);
    if (confidenceOf(other.lines) > confidenceOf(first.lines)) return other;
  }
  return first;
}

function middleLines(raster: Raster): Promise<Raster> {
  const middle = median(inkOf(raster).marks.map((mark) => mark[1]));
  return cut(raster, [0, middle - 200, raster.width, middle + 200]);
}

function cut(raster: Raster, box: Box): Promise<Raster> {
  const [left, top] = [Math.max(0, box[0]), Math.max(0, box[1])];
  const [width, height] = [Math.min(raster.width, box[2]) - left, Math.min(raster.height, box[3]) - top];
  return toRaster(imageOf(raster).extract({ left, top, width, height }));
}

/** Rows of letters in which no word was found. Tesseract's layout analysis drops table cells and lone lines. */
function passedOver(marks: Box[], lines: Line[]): Box[][] {
  const boxes = wordsIn(lines).map(({ bbox }) => bbox);
  const rest = marks.filter(([left, top, right, bottom]) =>
    boxes.every(({ x0, y0, x1, y1 }) => right < x0 || left > x1 || bottom < y0 || top > y1),
  );
  const rows: Box[][] = [];
  let open: Box[][] = [];
  for (const mark of rest.sort((a, b) => a[0] - b[0])) {
    open = open.filter((row) => mark[0] - (row.at(-1) as Box)[2] < 50);
    const row = open.find((row) => Math.abs((row.at(-1) as Box)[3] - mark[3]) < 14);
    if (row) row.push(mark);
    else open.push(rows[rows.push([mark]) - 1] as Box[]);
  }
  return rows.filter((row) => row.length >= PASSED_OVER);
}

/** Reads those rows on an otherwise white page. */
async function recognizeRest(raster: Raster, rows: Box[][]): Promise<Line[]> {
  if (rows.length === 0) return [];
  const { width, height } = raster;
  const pixels = Buffer.alloc(raster.pixels.length, 255);
  for (const [left, top, right, bottom] of rows.map((row) => row.reduce(union))) {
    for (let y = Math.max(0, top - 4); y < Math.min(height, bottom + 4); y++)
      raster.pixels.copy(pixels, y * width + left, y * width + left, y * width + right);
  }
  return (await recognize({ pixels, width, height }, "block")).filter((line) => confidenceOf([line]) >= LEGIBLE);
}

function wordsIn(lines: Line[]): Word[] {
  return lines.flatMap((line) => line.words).filter((word) => word.text.trim() !== "");
}

/** The mean over all characters. */
function confidenceOf(lines: Line[]): number {
  const words = wordsIn(lines);
  return sum(words, (word) => word.confidence * word.text.length) / (sum(words, (word) => word.text.length) || 1);
}
