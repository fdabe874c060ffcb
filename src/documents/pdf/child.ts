import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { LimitPassed, serve } from "../../files/child/serve.js";
import type { Limits } from "../../files/limits.js";
import { OcrUnavailable } from "../ocr/engine.js";
import type { Drawing } from "./drawing.js";
import { layOut, layOutPage, type PageLayout } from "./layout.js";
import { mayPictureText } from "./legibility.js";
import { draw, withPdf } from "./parse.js";
import { type PagesRequest, type PdfOutcome, type PictureOutcome, pictureScale } from "./protocol.js";

serve(
  ({ bytes, page }: PagesRequest, limits) =>
    withPdf<PdfOutcome | PictureOutcome>(bytes, limits, (pdf) =>
      page === undefined ? read(pdf, limits) : picture(pdf, page),
    ),
  (error) => {
    if (error instanceof OcrUnavailable) return "no-ocr";
    return error instanceof Error && error.name === "PasswordException" ? "password" : "damaged";
  },
);

/** Checks every page before text recognition starts, so that a passed limit is found early. */
async function read(pdf: PDFDocumentProxy, limits: Limits): Promise<PdfOutcome> {
  const pages: PageLayout[] = [];
  const pictured = new Map<number, Drawing>();
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const drawing = await draw(page);
    page.cleanup();
    const typed = layOutPage(drawing);
    pages.push(typed);
    if (!typed.garbled && !mayPictureText(drawing)) continue;
    if (drawing.width * drawing.height > limits.maxMegapixels * 1e6) throw new LimitPassed("maxMegapixels");
    pictured.set(number, drawing);
  }
  for (const [number, drawing] of pictured) {
    const { withPicturedText } = await import("./pictured-text.js").catch(OcrUnavailable.raise);
    pages[number - 1] = await withPicturedText(pdf, number, drawing, pages[number - 1] as PageLayout);
  }
  return layOut(pages);
}

async function picture(pdf: PDFDocumentProxy, number: number): Promise<PictureOutcome> {
  if (number > pdf.numPages) return { png: null };
  const { render } = await import("./render.js").catch(OcrUnavailable.raise);
  const page = await pdf.getPage(number);
  const image = await render(pdf, page, pictureScale(page.getViewport({ scale: 1 })), { withText: true });
  return { png: await image.png().toBuffer() };
}
