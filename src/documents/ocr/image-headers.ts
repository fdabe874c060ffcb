import { LimitPassed } from "../../files/child/serve.js";
import type { Limits } from "../../files/limits.js";

/** Facts about a page that sharp does not report. */
export interface ImageHeader {
  /** In the file, from 0. */
  index: number;
  /** A pixel's height over its width: about 2 for a fax of 204 × 98 dpi. */
  pixelShape: number;
}

// TIFF 6.0, section 8.
const [SUBFILE_TYPE, X_RESOLUTION, Y_RESOLUTION] = [254, 282, 283];
const THUMBNAIL = 1;

/** One for each page. Throws where the file ends before a page that it announces. */
export function imageHeaders(bytes: Uint8Array, limits: Limits): ImageHeader[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const head = Buffer.from(bytes.subarray(0, 4096));
  if (/^(?:II|MM)/.test(head.toString("latin1", 0, 2))) return tiffHeaders(view, limits);
  const [png, jpeg] = [head.indexOf("pHYs"), head.indexOf("JFIF\0")];
  if (head[0] === 0x89 && png > 0) return [header(0, view.getUint32(png + 4), view.getUint32(png + 8))];
  return [jpeg === 6 ? header(0, view.getUint16(jpeg + 8), view.getUint16(jpeg + 10)) : header(0, 1, 1)];
}

function header(index: number, across: number, down: number): ImageHeader {
  const shape = across / down;
  return { index, pixelShape: shape > 0.2 && shape < 5 ? shape : 1 };
}

/** libtiff would take a cut-off file for a shorter one. */
function tiffHeaders(view: DataView, limits: Limits): ImageHeader[] {
  const little = view.getUint8(0) === 0x49;
  const long = (at: number): number => view.getUint32(at, little);
  const headers: ImageHeader[] = [];
  const seen = new Set<number>();
  for (let directory = long(4); directory !== 0; ) {
    if (seen.has(directory)) throw new RangeError("The pages of a TIFF form a circle.");
    const end = directory + 2 + 12 * view.getUint16(directory, little);
    const tags = new Map<number, number>();
    for (let at = directory + 2; at < end; at += 12) tags.set(view.getUint16(at, little), long(at + 8));
    const ratio = (at: number | undefined): number => (at ? long(at) / long(at + 4) : Number.NaN);
    if (seen.size === 0 || !((tags.get(SUBFILE_TYPE) ?? 0) & THUMBNAIL))
      headers.push(header(seen.size, ratio(tags.get(X_RESOLUTION)), ratio(tags.get(Y_RESOLUTION))));
    if (headers.length > limits.maxPages) throw new LimitPassed("maxPages");
    seen.add(directory);
    directory = long(end);
  }
  return headers;
}
