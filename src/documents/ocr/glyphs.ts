import type { Line } from "tesseract.js";
import type { Page } from "../../text/reading.js";
import type { Glyph } from "../pdf/drawing.js";
import { type Matrix, median, multiply, transformBox, upright } from "../pdf/geometry.js";
import type { Raster } from "./raster.js";

/** How the upright picture was made from the page: turned back by `rotation`, at `scale` pixels a point. */
interface Placement {
  rotation: number;
  scale: number;
}

/** The font size divided by the distance from descender to ascender. */
const EM = 1.1;
/** The German model knows no bullets, and gives these for them. */
const BULLET = /^(?:[*«»°®©•·+=e#¢]|[e.,'"„“”‚‘’]{1,2})$/;

/** Turns recognized words into PDF glyphs, so that scans and PDFs share the layout code. */
export function glyphsOf(lines: Line[], raster: Raster, page: Page, { rotation, scale }: Placement): Glyph[] {
  const angle = (Math.round(rotation / 90) * 90 + 360) % 360;
  const centred: Matrix = [1 / scale, 0, 0, 1 / scale, -raster.width / 2 / scale, -raster.height / 2 / scale];
  const onPage = (degrees: number): Matrix =>
    multiply([1, 0, 0, 1, page.width / 2, page.height / 2], multiply(upright(-degrees), centred));
  const [displayed, level] = [onPage(rotation), multiply(upright(angle), onPage(angle))];
  const usual = median(lines.flatMap((line) => line.words.map(() => line.rowAttributes.rowHeight)));

  return lines.flatMap(({ words, baseline: { x0, y0, x1, y1 }, rowAttributes: { rowHeight } }) => {
    // The measured height varies with the letters in a line, and would make headings of ordinary lines.
    const size = (EM * (rowHeight > 0.85 * usual && rowHeight < 1.35 * usual ? usual : rowHeight)) / scale;
    return words.flatMap(({ text, confidence, bbox }, index) => {
      const y = x1 > x0 ? (y0 + y1) / 2 : bbox.y1;
      const [left, , right, baseline] = transformBox(level, [bbox.x0, y, bbox.x1, y]);
      const box = transformBox(displayed, [bbox.x0, bbox.y0, bbox.x1, bbox.y1]);
      const isBullet =
        index === 0 && BULLET.test(text) && /^[\p{L}\d]/u.test(words[1]?.text ?? "") && !isBirth(text, words[1]?.text);
      const word = { text: isBullet ? "•" : text, left, right, baseline, size, bold: false, box, angle, confidence };
      return [word, { ...word, text: " ", left: right }];
    });
  });
}

function isBirth(sign: string, next = ""): boolean {
  return sign === "*" && /^\d\d?\.\d\d?\./.test(next);
}
