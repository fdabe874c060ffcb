import { headingOf } from "../../text/headings.js";
import { type Box, chunk } from "./geometry.js";
import type { Run } from "./words.js";

/** A column needs this many lines that fill most of its width. */
const FULL_LINES = 3;

/**
 * Splits a two-column page into what is above the columns, the left one, the right one and what is below. It differs
 * from a table in having a heading on the right with no heading level with it on the left.
 */
export function splitColumns(runs: Run[], [left, , right]: Box): Run[][] {
  const width = right - left;
  const isMiddle = (run: Run): boolean => run.left > left + 0.42 * width && run.left < left + 0.62 * width;
  const headings = runs.filter(isHeading);
  const heading = headings.find(
    (run) => isMiddle(run) && !headings.some((other) => other !== run && Math.abs(other.baseline - run.baseline) < 2),
  );
  if (!heading) return [runs];

  const gutter = heading.left - 0.5 * heading.size;
  const crosses = (run: Run): boolean => run.left < gutter && run.right > gutter;
  const stretch = chunk(
    runs.toSorted((a, b) => a.baseline - b.baseline),
    (run, last) => !crosses(run) && !crosses(last) && run.baseline - last.baseline < 4 * heading.size,
  ).find((group) => group.includes(heading)) as Run[];
  const first = stretch.find((run) => run.left > gutter && run.left < heading.left + 2 * heading.size) ?? heading;
  const [top, bottom] = [first.baseline - first.size / 2, (stretch.at(-1) as Run).baseline];
  const inside = runs.filter((run) => run.baseline > top && run.baseline <= bottom);
  const columns = [inside.filter((run) => run.left < gutter), inside.filter((run) => run.left >= gutter)];
  const flows = (column: Run[]): boolean =>
    column.filter((run) => run.right - run.left > 0.27 * width).length >= FULL_LINES;
  if (!columns.every(flows)) return [runs];
  return [runs.filter((run) => run.baseline <= top), ...columns, runs.filter((run) => run.baseline > bottom)];
}

/** Labels such as "Therapie:" and "Histologie:" stand in the cells of tables too. */
function isHeading({ text }: Run): boolean {
  const heading = headingOf(text);
  return heading?.length === text.length && ["diagnosis", "family-history", "major"].includes(heading.topic);
}
