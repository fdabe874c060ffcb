import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { mayNameTumor } from "../../text/headings.js";
import { scaleFor, toRaster } from "../ocr/raster.js";
import { scan } from "../ocr/scan.js";
import { brokenGlyphs, withMendedGlyphs } from "./broken-glyphs.js";
import { wordsOf } from "./covered.js";
import type { Drawing, Glyph } from "./drawing.js";
import { overlaps, union } from "./geometry.js";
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
  const picture = await render(pdf, await pdf.getPage(number), scaleFor(drawing), () => kept.length > 0);
  const { glyphs, legibility, rotation } = await scan(await toRaster(picture), drawing);
  const damaged = drawing.damaged || drawing.imageLost;
  const layer = typed.garbled ? [] : drawing.glyphs.filter((glyph) => glyph.confidence !== undefined);
  // Another program may have read a poor picture better, but nothing shows that it did.
  if (layer.length > 0 && legibility !== "clear" && textOf(layer).length > 0.8 * textOf(glyphs).length) {
    return { ...typed, damaged, legibility: "doubtful" };
  }
  if (glyphs.length === 0) return { ...typed, damaged, legibility };
  const { words, isDisputed } = comparedWithLayer(glyphs, layer);
  const layout = layOutPage({ ...drawing, glyphs: [...kept, ...words], damaged, rotation });
  return { ...layout, legibility: isDisputed ? "doubtful" : legibility };
}

/** The typed text, with the letters that its fonts do not give read from the page's picture. */
export async function withPicturedLetters(pdf: PDFDocumentProxy, number: number, drawing: Drawing): Promise<Drawing> {
  const broken = brokenGlyphs(drawing.glyphs);
  if (broken.length === 0) return drawing;
  const scale = scaleFor(drawing);
  const page = await toRaster(await render(pdf, await pdf.getPage(number), scale));
  // Only their lines are recognized, on an otherwise white page.
  const pixels = Buffer.alloc(page.pixels.length, 255);
  const offsetOf = (y: number): number => Math.max(0, Math.min(page.height, Math.round(y * scale))) * page.width;
  for (const { box } of broken) page.pixels.copy(pixels, offsetOf(box[1]), offsetOf(box[1]), offsetOf(box[3]));
  const { glyphs } = await scan({ ...page, pixels }, drawing);
  return { ...drawing, glyphs: withMendedGlyphs(drawing.glyphs, glyphs) };
}

/** A word that the hidden layer has too is sure. A tumor that the layer names where we read none is in dispute. */
function comparedWithLayer(recognized: Glyph[], layer: Glyph[]): { words: Glyph[]; isDisputed: boolean } {
  const hidden = wordsOf(layer).map((word) => ({ text: textOf(word), box: word.map(({ box }) => box).reduce(union) }));
  const isConfirmed = (word: Glyph): boolean =>
    hidden.some(({ text, box }) => text === word.text && overlaps(box, word.box));
  const all = textOf(recognized);
  const isMissed = ({ text, box }: (typeof hidden)[number]): boolean =>
    mayNameTumor(text) &&
    !all.includes(text) &&
    !recognized.some((word) => overlaps(box, word.box) && mayNameTumor(word.text));
  return {
    words: recognized.map((word) => (word.confidence !== 0 && isConfirmed(word) ? { ...word, confidence: 100 } : word)),
    isDisputed: hidden.some(isMissed),
  };
}

function textOf(glyphs: Glyph[]): string {
  return glyphs.map(({ text }) => text.trim()).join("");
}
