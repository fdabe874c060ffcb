// What a page draws beside its text: lines, areas and images, any of which may strike out, cover or tick something.
import { type Box, intersection, type Matrix, overlaps } from "./geometry.js";

export type Point = [x: number, y: number];

export interface Outline {
  /** On the displayed page. A curve is given by its control points. */
  points: Point[];
  isCurved: boolean;
  box: Box;
}

export interface Paint extends Outline {
  kind: "fill" | "stroke" | "image";
  /** From 0 for black to 1 for white, as it looks on white paper. Not known of an image or a pattern. */
  lightness: number | undefined;
  /** Of a stroke, in points. */
  thickness: number;
  /** Later operations paint over earlier ones. */
  order: number;
}

/** How many points follow each of pdf.js's path codes: move, line, cubic curve, quadratic curve, close. */
const POINTS = [1, 1, 3, 2, 0];
const [MOVE, CLOSE] = [0, 4];
const BANDS = 100;

/** Splits a path into its connected parts. */
export function outlinesOf(path: ArrayLike<number>, [a, b, c, d, e, f]: Matrix): Outline[] {
  const parts: Omit<Outline, "box">[] = [];
  for (let at = 0; at < path.length; ) {
    const code = path[at++] as number;
    if (code === MOVE || parts.length === 0) parts.push({ points: [], isCurved: false });
    const part = parts.at(-1) as Outline;
    const count = POINTS[code] ?? 0;
    part.isCurved ||= count > 1;
    if (code === CLOSE && part.points[0]) part.points.push(part.points[0]);
    for (const end = at + 2 * count; at < end; at += 2) {
      const [x, y] = [path[at] as number, path[at + 1] as number];
      part.points.push([a * x + c * y + e, b * x + d * y + f]);
    }
  }
  return parts.filter(({ points }) => points.length > 1).map((part) => ({ ...part, box: boxAround(part.points) }));
}

function boxAround(points: Point[]): Box {
  return points.reduce<Box>(
    (box, [x, y]) => [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)],
    [Infinity, Infinity, -Infinity, -Infinity],
  );
}

export function segmentsOf({ points }: Outline): [Point, Point][] {
  return points.slice(1).map((point, at) => [points[at] as Point, point]);
}

/** Whether it has only horizontal and vertical sides. */
export function isSquared(outline: Outline): boolean {
  const isStraight = ([[x0, y0], [x1, y1]]: [Point, Point]) => Math.min(Math.abs(x1 - x0), Math.abs(y1 - y0)) < 0.3;
  return !outline.isCurved && segmentsOf(outline).every(isStraight);
}

/** Whether it shows on white paper as more than a tint. */
export function isDark({ lightness }: Paint): boolean {
  return lightness !== undefined && lightness < 0.8;
}

/** `colour` is written `#rrggbb`. */
export function lightnessOf(colour: string): number {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

/** Gives a search for the items that touch a box. It looks only at those in the same bands across the page. */
export function indexByPlace<Item extends { box: Box }>(items: Item[], height: number): (box: Box) => Item[] {
  const bandOf = (y: number): number => Math.max(0, Math.min(BANDS - 1, Math.floor((y / height) * BANDS) || 0));
  const bands = Array.from({ length: BANDS }, (): Item[] => []);
  for (const item of items) for (let at = bandOf(item.box[1]); at <= bandOf(item.box[3]); at++) bands[at]?.push(item);
  return (box) =>
    bands
      .slice(bandOf(box[1]), bandOf(box[3]) + 1)
      .flatMap((band, offset) =>
        band.filter(
          (item) => overlaps(item.box, box) && bandOf(intersection(item.box, box)[1]) === bandOf(box[1]) + offset,
        ),
      );
}
