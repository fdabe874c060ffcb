import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Line, PSM, Worker } from "tesseract.js";
import type { Raster } from "./raster.js";

/** A package that text recognition needs is missing or broken; the document is not to blame. */
export class OcrUnavailable extends Error {
  static raise(): never {
    throw new OcrUnavailable();
  }
}

/** `page` looks for columns and blocks. `block` treats the picture as one column, and so skips nothing. */
const MODES = { page: "3" as PSM, block: "6" as PSM };

let started: Promise<Worker> | undefined;

/** The lines of text in an upright picture, in Tesseract's order of reading. */
export async function recognize({ pixels, width, height }: Raster, mode: keyof typeof MODES): Promise<Line[]> {
  started ??= start().catch(OcrUnavailable.raise);
  const worker = await started;
  await worker.setParameters({ tessedit_pageseg_mode: MODES[mode], user_defined_dpi: "300" });
  const portableGraymap = Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
  const { data } = await worker.recognize(portableGraymap, {}, { blocks: true, text: false });
  return (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
}

async function start(): Promise<Worker> {
  const { createWorker, OEM } = await import("tesseract.js");
  const data = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/deu/package.json"));
  // Without these two it would fetch the language from a CDN and keep a copy in the working folder.
  const offline = { langPath: join(data, "4.0.0_best_int"), cacheMethod: "none" };
  // The promise of `createWorker` never settles when the language fails to load.
  return new Promise((resolve, reject) => {
    createWorker("deu", OEM.LSTM_ONLY, { ...offline, errorHandler: reject }).then(resolve, reject);
  });
}
