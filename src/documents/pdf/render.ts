import { OPS, type PDFDocumentProxy, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp, { type Sharp } from "sharp";

interface CanvasFactory {
  create(width: number, height: number): { canvas: HTMLCanvasElement; context: CanvasRenderingContext2D };
  destroy(made: unknown): void;
}

const NO_SHAPE = { fontChar: "", isInFont: false, accent: null, operatorListId: null };

/** Draws the page as displayed, on white. `scale` is in pixels a point. `omits` is asked of each glyph by its `serial`. */
export async function render(
  pdf: PDFDocumentProxy,
  page: PDFPageProxy,
  scale: number,
  omits?: (serial: number) => boolean,
): Promise<Sharp> {
  const viewport = page.getViewport({ scale });
  const [width, height] = [Math.max(1, Math.round(viewport.width)), Math.max(1, Math.round(viewport.height))];
  const factory = pdf.canvasFactory as CanvasFactory;
  const made = factory.create(width, height);
  try {
    const operationsFilter = omits && glyphFilter(page, omits);
    await page.render({ canvas: made.canvas, viewport, operationsFilter }).promise;
    const { data } = made.context.getImageData(0, 0, width, height);
    return sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
  } finally {
    factory.destroy(made);
    page.cleanup();
  }
}

/**
 * pdf.js can only skip whole operations, which would shift the rest of a line. So this empties the glyphs in the
 * operations being rendered, a list that pdf.js keeps private and drops at `cleanup`.
 */
function glyphFilter(page: PDFPageProxy, omits: (serial: number) => boolean): (index: number) => boolean {
  let [serial, done] = [0, -1];
  return (index) => {
    for (const { renderTasks, operatorList } of page._intentStates.values()) {
      if (!renderTasks?.size || index <= done || operatorList.fnArray[index] !== OPS.showText) continue;
      const parameters: [(number | object)[]] = operatorList.argsArray[index];
      parameters[0] = parameters[0].map((glyph) =>
        typeof glyph !== "number" && omits(serial++) ? { ...glyph, ...NO_SHAPE } : glyph,
      );
      done = index;
    }
    return true;
  };
}
