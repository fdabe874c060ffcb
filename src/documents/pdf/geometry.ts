export type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];
export type Box = [left: number, top: number, right: number, bottom: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** A piece of text on one baseline, in points, measured in its own direction of reading; y grows downwards. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  bold: boolean;
  /** On the displayed page. */
  box: Box;
  /** From 0 to 100. Only text that comes from text recognition has one. */
  confidence?: number;
  /** A table's border stands between it and the text to its left. */
  startsCell?: boolean;
}

/** Applies `inner` first. */
export function multiply([a, b, c, d, x, y]: Matrix, inner: Matrix): Matrix {
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    a * inner[4] + c * inner[5] + x,
    b * inner[4] + d * inner[5] + y,
  ];
}

export function transformBox([a, b, c, d, x, y]: Matrix, [left, top, right, bottom]: Box): Box {
  return [
    x + Math.min(a * left, a * right) + Math.min(c * top, c * bottom),
    y + Math.min(b * left, b * right) + Math.min(d * top, d * bottom),
    x + Math.max(a * left, a * right) + Math.max(c * top, c * bottom),
    y + Math.max(b * left, b * right) + Math.max(d * top, d * bottom),
  ];
}

export function union(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** Turns page coordinates so that text at this angle reads from left to right. */
export function upright(degrees: number): Matrix {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [cos, -sin, sin, cos, 0, 0];
}

export function areaOf([left, top, right, bottom]: Box): number {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

export function intersection(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}

/** Starts a new group wherever an item does not belong to the group before it. */
export function chunk<T>(items: T[], belongs: (item: T, last: T, group: T[]) => boolean): [T, ...T[]][] {
  const groups: [T, ...T[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && belongs(item, group.at(-1) as T, group)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Touching counts, so that a line without width overlaps what it crosses. */
export function overlaps(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

export function holdsCentre([left, top, right, bottom]: Box, inner: Box): boolean {
  const [x, y] = [(inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2];
  return left <= x && x <= right && top <= y && y <= bottom;
}

export function grown([left, top, right, bottom]: Box, by: number): Box {
  return [left - by, top - by, right + by, bottom + by];
}
