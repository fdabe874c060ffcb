import { UsageError } from "../errors.js";
import { checkWritable, writeWholeFile } from "../files/whole-file.js";
import type { LearningCurve } from "./learning-curve.js";

export async function checkCurveFile(path: string): Promise<void> {
  if (!/\.(svg|html)$/i.test(path)) throw new UsageError(`--curve writes .svg or .html, which ${path} is not.`);
  await checkWritable(path);
}

/** A file that loads nothing, and holds no text of a letter. */
export async function writeCurve(path: string, curve: LearningCurve): Promise<void> {
  await checkCurveFile(path);
  const { curvePlot } = await import("./curve-plot.js");
  const svg = curvePlot(curve).replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ');
  const page = `<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Learning curve</title>\n${svg}\n</html>\n`;
  await writeWholeFile(path, /\.svg$/i.test(path) ? svg : page);
}
