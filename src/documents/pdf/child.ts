import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { LimitPassed, serve } from "../../files/child/serve.js";
import type { Limits } from "../../files/limits.js";
import { readingWarnings } from "../document.js";
import { OcrUnavailable } from "../ocr/engine.js";
import { brokenGlyphs } from "./broken-glyphs.js";
import type { Drawing } from "./drawing.js";
import { type Annotation, holdsUnread, isFilled } from "./form-fields.js";
import { layOut, layOutPage, type PageLayout } from "./layout.js";
import { mayPictureText } from "./legibility.js";
import { withPdf } from "./parse.js";
import { type PagesRequest, type PdfOutcome, type PictureOutcome, pictureScale } from "./protocol.js";
import { obscuresTumor, see } from "./seen.js";

/** What pdf.js tells of a document's parts beside its pages. */
interface Contents {
  IsCollectionPresent?: boolean;
  IsXFAPresent?: boolean;
  IsAcroFormPresent?: boolean;
}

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
  const info: Contents = (await pdf.getMetadata()).info;
  const hasAttachments = Object.keys((await pdf.getAttachments()) ?? {}).length > 0;
  if (info.IsCollectionPresent && hasAttachments) return { problem: "portfolio" };
  if (info.IsXFAPresent && !info.IsAcroFormPresent) return { problem: "xfa" };

  const pages: PageLayout[] = [];
  const annotations: Annotation[][] = [];
  const pictured = new Map<number, Drawing>();
  let isObscured = false;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const own: Annotation[] = await page.getAnnotations();
    const { drawing, obscured } = await see(pdf, page, own);
    page.cleanup();
    const typed = layOutPage(drawing);
    pages.push(typed);
    annotations.push(own);
    isObscured ||= obscuresTumor(obscured, typed.rows);
    if (!typed.garbled && !mayPictureText(drawing) && brokenGlyphs(drawing.glyphs).length === 0) continue;
    if (drawing.width * drawing.height > limits.maxMegapixels * 1e6) throw new LimitPassed("maxMegapixels");
    pictured.set(number, drawing);
  }
  for (const [number, drawn] of pictured) {
    const { withPicturedLetters, withPicturedText } = await import("./pictured-text.js").catch(OcrUnavailable.raise);
    const { garbled } = pages[number - 1] as PageLayout;
    const drawing = garbled ? drawn : await withPicturedLetters(pdf, number, drawn);
    const typed = layOutPage(drawing);
    pages[number - 1] =
      garbled || mayPictureText(drawing) ? await withPicturedText(pdf, number, drawing, typed) : typed;
  }
  // An XFA form with ordinary fields keeps its values in them too, unless a program filled in only its XML.
  const isFormUnread = info.IsXFAPresent === true && !annotations.flat().some(isFilled);
  const isUnread = hasAttachments || isFormUnread || annotations.flat().some(holdsUnread);
  return { ...layOut(pages), ...readingWarnings({ "text-obscured": isObscured, "content-unread": isUnread }) };
}

async function picture(pdf: PDFDocumentProxy, number: number): Promise<PictureOutcome> {
  if (number > pdf.numPages) return { png: null };
  const { render } = await import("./render.js").catch(OcrUnavailable.raise);
  const page = await pdf.getPage(number);
  const image = await render(pdf, page, pictureScale(page.getViewport({ scale: 1 })));
  return { png: await image.png().toBuffer() };
}
