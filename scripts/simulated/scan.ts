// Prints a text and scans it, without paper.

import { createRequire } from "node:module";
import { dirname } from "node:path";
import { randomLcg, randomNormal } from "d3-random";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp from "sharp";
import { render } from "../../dist/documents/pdf/render.js";

const ASSETS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")).replaceAll("\\", "/");
export const FONTS = [StandardFonts.Helvetica, StandardFonts.TimesRoman, StandardFonts.Courier];

/** A PDF of one page, as wide as A4 and as high as the text. Throws if the font lacks a character. */
export async function typeset(
  text: string,
  { font: name = StandardFonts.Helvetica, size = 11 } = {},
): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const font = pdf.embedStandardFont(name);
  const lines = text.split("\n").flatMap((line) => {
    const wrapped = [""];
    for (const word of line.replaceAll("\t", "    ").split(/(?<= )/)) {
      if (font.widthOfTextAtSize(wrapped.at(-1) + word, size) > 500) wrapped.push("");
      wrapped[wrapped.length - 1] += word;
    }
    return wrapped;
  });
  const page = pdf.addPage([595, 100 + lines.length * 1.25 * size]);
  for (const [index, line] of lines.entries())
    page.drawText(line, { x: 55, y: page.getHeight() - 60 - index * 1.25 * size, size, font });
  return pdf.save();
}

/** A clean scan of a PDF's page, as a grey PNG. */
export async function scanOf(bytes: Uint8Array, { page: number = 1, dpi = 300 } = {}): Promise<Buffer> {
  const task = getDocument({ data: new Uint8Array(bytes), standardFontDataUrl: `${ASSETS}/standard_fonts/` });
  const pdf = await task.promise;
  const image = await render(pdf, await pdf.getPage(number), dpi / 72);
  await task.destroy();
  return image.toColourspace("b-w").withDensity(dpi).png().toBuffer();
}

/** A scan at 300 dpi as a fax: askew, noisy, black and white, a Group 4 TIFF of 204 × 98 or 204 × 196 dpi. */
export async function faxOf(scan: Uint8Array, { rows = 98, skew = 0.7, seed = 1 } = {}): Promise<Buffer> {
  const askew = await sharp(scan).rotate(skew, { background: "white" }).toBuffer({ resolveWithObject: true });
  const [width, height] = [Math.round((askew.info.width * 204) / 300), Math.round((askew.info.height * rows) / 300)];
  const grey = await sharp(askew.data).resize(width, height, { fit: "fill" }).toColourspace("b-w").raw().toBuffer();
  const noise = randomNormal.source(randomLcg(seed))(0, 20);
  return sharp(
    grey.map((value) => (value + noise() < 165 ? 0 : 255)),
    { raw: { width, height, channels: 1 } },
  )
    .toColourspace("b-w")
    .tiff({ compression: "ccittfax4", bitdepth: 1, xres: 204 / 25.4, yres: rows / 25.4 })
    .toBuffer();
}
