import { serve } from "../../files/child/serve.js";
import type { Box } from "../pdf/geometry.js";
import { layOut, layOutPage, type PageLayout } from "../pdf/layout.js";
import { type PagesRequest, type PdfOutcome, type PictureOutcome, pictureScale } from "../pdf/protocol.js";
import { OcrUnavailable } from "./engine.js";
import { decode, type Frame, framesOf } from "./image-file.js";
import { scaleFor, toRaster } from "./raster.js";
import { scan } from "./scan.js";

serve(
  async ({ bytes, page }: PagesRequest, limits) => {
    const frames = await framesOf(bytes, limits);
    return page === undefined ? read(frames) : picture(frames[page - 1]);
  },
  (error) => (error instanceof OcrUnavailable ? "no-ocr" : "damaged"),
);

async function read(frames: Frame[]): Promise<PdfOutcome> {
  const pages: PageLayout[] = [];
  for (const frame of frames) {
    const { width, height } = frame;
    const decoded = (failOn: "warning" | "error") => toRaster(decode(frame, scaleFor(frame), failOn));
    // A fax with garbled rows gives warnings. What is left of it is read, and the page counts as unread.
    const sound = await decoded("warning").catch(() => null);
    const { legibility, ...text } = await scan(sound ?? (await decoded("error")), frame);
    const images: Box[] = [[0, 0, width, height]];
    const page = layOutPage({ width, height, ...text, images, outlines: 0, damaged: !sound, imageLost: !sound });
    pages.push({ ...page, legibility });
  }
  return layOut(pages);
}

async function picture(frame: Frame | undefined): Promise<PictureOutcome> {
  return { png: frame ? await decode(frame, pictureScale(frame), "error").png().toBuffer() : null };
}
