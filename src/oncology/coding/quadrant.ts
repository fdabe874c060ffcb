/** The breast's subsite at each hour from one to twelve, on the right side. 3, 6, 9 and 12 lie between two quadrants. */
const RIGHT_BREAST = [2, 2, 8, 3, 3, 8, 5, 5, 8, 4, 4, 8];
/** `um 10 Uhr` and `10:30 Uhr` are times of day. */
const HOUR = /(?<![\d:.,-]|\b(?:um|gegen|ab|bis) )(1[0-2]|0?[1-9])[ -]?Uhr/;
const RIGHT = /\b(?:re|rechts\w*|rechte[nr]?)\b/i;
const LEFT = /\b(?:li|links\w*|linke[nr]?)\b/i;

/** The quadrant that a clock position and one side give to a tumor of the breast: `rechts bei 10 Uhr`. */
export function withQuadrant(site: string, entry: string): string {
  const hour = site === "C50.9" ? Number(HOUR.exec(entry)?.[1]) : Number.NaN;
  if (!hour || RIGHT.test(entry) === LEFT.test(entry)) return site;
  const onRight = RIGHT.test(entry) ? hour : 12 - hour || 12;
  return `C50.${RIGHT_BREAST[onRight - 1]}`;
}
