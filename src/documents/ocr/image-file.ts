import sharp, { type Sharp } from "sharp";
import { LimitPassed } from "../../files/child/serve.js";
import type { Limits } from "../../files/limits.js";
import type { Page } from "../../text/reading.js";
import { imageHeaders } from "./image-headers.js";

/** One page of an image file, with its size on paper. */
export interface Frame extends Page {
  bytes: Uint8Array;
  /** In the file, from 0. */
  index: number;
}

const A4_WIDTH = 595;

/** Reads the headers only, and throws if they are damaged or pass a limit. */
export async function framesOf(bytes: Uint8Array, limits: Limits): Promise<Frame[]> {
  const frames: Frame[] = [];
  for (const { index, pixelShape } of imageHeaders(bytes, limits)) {
    const header = await sharp(bytes, { page: index, limitInputPixels: false, failOn: "error" }).metadata();
    if (header.width * header.height > limits.maxMegapixels * 1e6) throw new LimitPassed("maxMegapixels");
    const stored = [header.width, header.height * pixelShape] as const;
    const [across, down] = (header.orientation ?? 1) > 4 ? [stored[1], stored[0]] : stored;
    const points = pointsAPixel(across, down, header.density);
    frames.push({ bytes, index, width: across * points, height: down * points });
  }
  return frames;
}

/** Cameras and screenshots state a meaningless resolution, so their picture is taken to be one sheet wide. */
function pointsAPixel(across: number, down: number, density = 0): number {
  if (density >= 100 && (Math.max(across, down) / density) * 72 < 2.2 * A4_WIDTH) return 72 / density;
  const isSheetOnItsSide = across > 1.25 * down && across < 1.5 * down;
  return Math.min(1, A4_WIDTH / (isSheetOnItsSide ? down : across));
}

/** The page as a viewer displays it, on white. `scale` is in pixels a point. */
export function decode({ bytes, index, width, height }: Frame, scale: number, failOn: "warning" | "error"): Sharp {
  return sharp(bytes, { page: index, limitInputPixels: false, autoOrient: true, failOn })
    .flatten({ background: "white" })
    .resize(Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale)), { fit: "fill" });
}
