import sharp, { type Sharp } from "sharp";
import type { Page } from "../../text/reading.js";

/** Grey pixels, row by row. */
export interface Raster {
  pixels: Buffer;
  width: number;
  height: number;
}

// The cache would keep decoded letters in memory.
sharp.cache(false);

const DPI = 300;
/** A3 at 300 dpi. A larger page is a photo whose size in pixels was stored as its size in points. */
const MAX_PIXELS = 18e6;
/** Tesseract stores coordinates in 16 bits. */
const MAX_SIDE = 30_000;

/** The resolution for recognizing a page, in pixels per point. */
export function scaleFor({ width, height }: Page): number {
  return Math.min(DPI / 72, Math.sqrt(MAX_PIXELS / (width * height)), MAX_SIDE / Math.max(width, height));
}

export async function toRaster(image: Sharp): Promise<Raster> {
  const { data, info } = await image.toColourspace("b-w").raw().toBuffer({ resolveWithObject: true });
  return { pixels: data, width: info.width, height: info.height };
}

export function imageOf({ pixels, width, height }: Raster): Sharp {
  return sharp(pixels, { raw: { width, height, channels: 1 } });
}

/** Turns it clockwise around its centre; the picture grows to hold the corners. */
export async function turned(raster: Raster, degrees: number): Promise<Raster> {
  return degrees === 0 ? raster : toRaster(imageOf(raster).rotate(degrees, { background: "white" }));
}

/** Makes the paper white, whatever its colour and the shadows on it. */
export async function whitened(raster: Raster): Promise<Raster> {
  const { width, height } = raster;
  const coarse = imageOf(raster).resize(Math.ceil(width / 16), Math.ceil(height / 16), { fit: "fill" });
  const smooth = await toRaster(
    imageOf(await toRaster(coarse)).median(Math.min(9, Math.ceil(Math.min(width, height) / 16))),
  );
  const paper = (await toRaster(imageOf(smooth).resize(width, height, { fit: "fill", kernel: "linear" }))).pixels;
  const pixels = Buffer.allocUnsafe(width * height);
  for (let at = 0; at < pixels.length; at++) {
    // A dark background is not paper, but a picture or the ground of white text.
    const ground = (paper[at] as number) < 100 ? 255 : (paper[at] as number);
    pixels[at] = Math.min(255, ((raster.pixels[at] as number) * 255) / ground);
  }
  return { pixels, width, height };
}
