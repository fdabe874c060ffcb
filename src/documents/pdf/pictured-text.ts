import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { scaleFor, toRaster } from "../ocr/raster.js";
import { scan } from "../ocr/scan.js";
import type { Drawing } from "./drawing.js";
import { layOutPage, type PageLayout } from "./layout.js";
import { render } from "./render.js";

/** Adds what text recognition reads on a page to its typed text. `typed` is the layout of `drawing` alone. */
export async function withPicturedText(
  pdf: PDFDocumentProxy,
  number: number,
  drawing: Drawing,
  typed: PageLayout,
): Promise<PageLayout> {
  const kept = typed.garbled ? [] : drawing.glyphs.filter((glyph) => glyph.confidence === undefined);
  const withText = kept.length === 0;
  const picture = await render(pdf, await pdf.getPage(number), scaleFor(drawing), { withText });
  const { glyphs, legibility, rotation } = await scan(await toRaster(picture), drawing);
  const damaged = drawing.damaged || drawing.imageLost;
  if (glyphs.length === 0) return { ...typed, damaged, legibility };
  return { ...layOutPage({ ...drawing, glyphs: [...kept, ...glyphs], damaged, rotation }), legibility };
}
