import { OPS, type PDFDocumentProxy, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp, { type Sharp } from "sharp";

interface CanvasFactory {
  create(width: number, height: number): { canvas: HTMLCanvasElement; context: CanvasRenderingContext2D };
  destroy(made: unknown): void;
}

/** Draws the page as displayed, on white. `scale` is in pixels a point. */
export async function render(
  pdf: PDFDocumentProxy,
  page: PDFPageProxy,
  scale: number,
  { withText }: { withText: boolean },
): Promise<Sharp> {
  const viewport = page.getViewport({ scale });
  const [width, height] = [Math.max(1, Math.round(viewport.width)), Math.max(1, Math.round(viewport.height))];
  const factory = pdf.canvasFactory as CanvasFactory;
  const made = factory.create(width, height);
  try {
    const operationsFilter = withText ? undefined : (index: number): boolean => !showsText(page, index);
    await page.render({ canvas: made.canvas, viewport, operationsFilter }).promise;
    const { data } = made.context.getImageData(0, 0, width, height);
    return sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
  } finally {
    factory.destroy(made);
    page.cleanup();
  }
}

/** The index refers to the operations being rendered, a list that pdf.js keeps private. */
function showsText(page: PDFPageProxy, index: number): boolean {
  for (const state of page._intentStates.values()) {
    if (state.renderTasks?.size > 0) return state.operatorList.fnArray[index] === OPS.showText;
  }
  return false;
}
