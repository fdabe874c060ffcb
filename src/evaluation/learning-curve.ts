import { UsageError } from "../errors.js";
import { checkWritable, writeWholeFile } from "../files/whole-file.js";
import { type Judged, judge } from "./judgement.js";

/** The state after so many documents. */
export interface CurvePoint {
  documents: number;
  /** How many of them are fully right, and their share. */
  right: number;
  share: number;
  /** The share among the last `window` documents; null until there are as many. */
  recent: number | null;
  /** How many have a tumor with a learnt wording. */
  withLearnt: number;
}

export interface LearningCurve {
  window: number;
  points: CurvePoint[];
}

const SMALLEST_WINDOW = 10;

export function learningCurve(judged: Judged[]): LearningCurve {
  const window = Math.max(SMALLEST_WINDOW, Math.round(judged.length / 5));
  const points: CurvePoint[] = [];
  for (const [index, one] of judged.entries()) {
    const [documents, last] = [index + 1, points.at(-1)];
    const right = (last?.right ?? 0) + Number(judge(one).fullyRight);
    const recent = documents < window ? null : (right - (points[index - window]?.right ?? 0)) / window;
    const withLearnt = (last?.withLearnt ?? 0) + Number(one.result.tumors.some(({ learntFrom }) => learntFrom));
    points.push({ documents, right, share: right / documents, recent, withLearnt });
  }
  return { window, points };
}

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
