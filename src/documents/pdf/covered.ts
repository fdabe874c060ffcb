// Text that a page draws but does not show. Where there is a sign of it, the rendered page decides.
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { OcrUnavailable } from "../ocr/engine.js";
import { type DrawnGlyph, RECOGNIZED, type Seen, type Trace } from "./drawing.js";
import { areaOf, type Box, chunk, holdsCentre } from "./geometry.js";
import { indexByPlace, type Paint } from "./paints.js";

/** Differences of lightness. Under the first, type may be lost on its ground; under the second, it is. */
const [LOW_CONTRAST, NO_CONTRAST] = [0.25, 0.06];
/** Pixels a point, and the most pixels of a page. */
const [SCALE, MAX_PIXELS] = [2, 8e6];

/** Leaves out what is covered, clipped, or in the colour of its ground. A scan's hidden text layer stays. */
export async function withoutCovered(pdf: PDFDocumentProxy, page: PDFPageProxy, trace: Trace): Promise<Seen> {
  const paintsAt = indexByPlace(trace.paints, trace.height);
  const over = ({ core }: DrawnGlyph): Paint[] => paintsAt(core).filter(({ box }) => holdsCentre(box, core));
  const letters = trace.glyphs.filter(({ text }) => text.trim() !== "");
  const suspects = letters.filter((glyph) => glyph.visibility === "painted" && mayBeCovered(glyph, over(glyph)));
  const covered = await notRendered(pdf, page, trace, suspects);

  const gone = new Set<DrawnGlyph>();
  const obscured: Seen["obscured"] = [];
  const isScan = ({ kind, box }: Paint): boolean => kind === "image" && areaOf(box) > 0.5 * trace.width * trace.height;
  for (const glyph of letters) {
    if (glyph.visibility === "clipped") gone.add(glyph);
    else if (glyph.visibility === "unpainted") {
      if (paintsAt(glyph.box).some(({ kind, isCurved }) => kind === "image" || isCurved))
        Object.assign(glyph, RECOGNIZED);
      else gone.add(glyph);
    } else if (covered.has(glyph)) {
      if (over(glyph).some(isScan)) Object.assign(glyph, RECOGNIZED);
      else gone.add(glyph);
    }
  }
  // An image on top may show a correction, and a font that is not installed may have rendered nothing at all.
  const isUnsure = (glyph: DrawnGlyph): boolean =>
    covered.has(glyph) && (glyph.isFontMissing || over(glyph).some(({ kind }) => kind === "image"));
  for (const word of gone.size > 0 ? wordsOf(trace.glyphs) : []) {
    const lost = word.filter((glyph) => gone.has(glyph));
    const isCut = lost.length > 0 && lost.length < word.length && lost.some(({ text }) => /[\p{L}\d]/u.test(text));
    if (!isCut && !lost.some(isUnsure)) continue;
    obscured.push({ box: word[0].core, text: word.map(({ text }) => text).join("") });
    if (isCut) for (const glyph of lost) gone.delete(glyph);
  }
  return { glyphs: trace.glyphs.filter((glyph) => !gone.has(glyph)), obscured };
}

/** The glyphs of each word, as they were drawn. */
export function wordsOf<Item extends Seen["glyphs"][number]>(glyphs: Item[]): [Item, ...Item[]][] {
  const isSpace = ({ text }: Item): boolean => /^\s+$/.test(text);
  return chunk(
    glyphs,
    (glyph, last) =>
      !isSpace(glyph) &&
      !isSpace(last) &&
      Math.abs(glyph.left - last.right) < 0.2 * glyph.size &&
      Math.abs(glyph.baseline - last.baseline) < 0.2 * glyph.size,
  ).filter(([first]) => !isSpace(first));
}

function mayBeCovered(glyph: DrawnGlyph, paints: Paint[]): boolean {
  const areas = paints.filter(({ kind, thickness }) => kind !== "stroke" || thickness > 0.4 * glyph.size);
  if (glyph.isMasked || areas.some(({ order }) => order > glyph.order)) return true;
  const ground = areas.reduce<Paint | undefined>((top, one) => (top && top.order > one.order ? top : one), undefined);
  return Math.abs((ground?.lightness ?? 1) - glyph.lightness) < LOW_CONTRAST;
}

/** Renders the page with and without these glyphs, and gives those that make no difference. */
async function notRendered(
  pdf: PDFDocumentProxy,
  page: PDFPageProxy,
  { width, height }: Trace,
  glyphs: DrawnGlyph[],
): Promise<Set<DrawnGlyph>> {
  if (glyphs.length === 0) return new Set();
  const { render } = await import("./render.js").catch(OcrUnavailable.raise);
  const { toRaster } = await import("../ocr/raster.js").catch(OcrUnavailable.raise);
  const scale = Math.min(SCALE, Math.sqrt(MAX_PIXELS / (width * height)));
  const serials = new Set(glyphs.map(({ serial }) => serial));
  const whole = await toRaster(await render(pdf, page, scale));
  const bare = await toRaster(await render(pdf, page, scale, (serial) => serials.has(serial)));
  const differs = (box: Box): boolean => {
    const [left, top, right, bottom] = box.map((side) => Math.max(0, Math.round(side * scale))) as Box;
    for (let y = top; y <= Math.min(bottom, whole.height - 1); y++) {
      for (let x = left; x <= Math.min(right, whole.width - 1); x++) {
        const at = y * whole.width + x;
        if (Math.abs((whole.pixels[at] as number) - (bare.pixels[at] as number)) > 255 * NO_CONTRAST) return true;
      }
    }
    return false;
  };
  // A cover often leaves the tips of tall letters, so only their middle counts. Punctuation has none.
  return new Set(glyphs.filter(({ text, core, box }) => !differs(/[\p{L}\d]/u.test(text) ? core : box)));
}
