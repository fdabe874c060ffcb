// Report generators draw a box as four lines, or as four thin areas.
import { type Box, grown, IDENTITY, transformBox, union } from "./geometry.js";
import { indexByPlace, isDark, isSquared, type Paint, segmentsOf } from "./paints.js";

/** In points: the thickest side, and how exactly two sides meet. */
const PLAY = 1.6;

interface Side {
  box: Box;
  paint: Paint;
}

/** The rectangles up to this size that are made of separate lines, each as if it had been drawn in one stroke. */
export function joinedFrames(paints: Paint[], largest: number, height: number): Paint[] {
  const sides = paints.filter((paint) => isDark(paint) && isSquared(paint)).flatMap(sidesOf);
  const tops = sides.filter(({ box }) => widthOf(box) > 2 * PLAY && widthOf(box) <= largest);
  if (tops.length < 2) return [];
  const sidesAt = indexByPlace(sides, height);
  return tops.flatMap(({ box: top, paint }): Paint[] => {
    const box = sidesAt(grown(top, PLAY / 2)).reduce((all, side) => union(all, side.box), top);
    if (box[1] < top[1] - PLAY || widthOf(box) > widthOf(top) + 2 * PLAY || box[3] - box[1] > largest) return [];
    const [x0, y0, x1, y1] = box;
    const edges: Box[] = [
      [x0, y0, x1, y0],
      [x1, y0, x1, y1],
      [x0, y1, x1, y1],
      [x0, y0, x0, y1],
    ];
    const own = sidesAt(grown(box, PLAY / 2));
    const isClosed = edges.every((edge) => own.some((side) => coincide(side.box, edge)));
    // Lines that run on beyond it are a table's.
    const isAlone = own.every((side) => coincide(union(side.box, box), box));
    if (!isClosed || !isAlone || own.every((side) => side.paint === paint)) return [];
    const points: Paint["points"] = [
      [x0, y0],
      [x1, y0],
      [x1, y1],
      [x0, y1],
      [x0, y0],
    ];
    return [{ ...paint, kind: "stroke", box, points }];
  });
}

function sidesOf(paint: Paint): Side[] {
  if (paint.kind === "stroke")
    return segmentsOf(paint).map(([from, to]) => ({ box: transformBox(IDENTITY, [...from, ...to]), paint }));
  return Math.min(widthOf(paint.box), paint.box[3] - paint.box[1]) <= PLAY ? [{ box: paint.box, paint }] : [];
}

function widthOf([left, , right]: Box): number {
  return right - left;
}

function coincide(one: Box, other: Box): boolean {
  return one.every((edge, at) => Math.abs(edge - (other[at] as number)) <= PLAY);
}
