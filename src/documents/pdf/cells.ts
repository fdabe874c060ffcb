import { max } from "d3-array";
import { headingOf } from "../../text/headings.js";
import { type Row, rowsFrom } from "./rows.js";
import type { Run } from "./words.js";
import { joinLines, unwrapCells } from "./wrapped-cells.js";

const MAX_LABEL_LINES = 3;
const MAX_LABEL_LENGTH = 25;

/**
 * Rows in reading order. Positions alone would interleave cells that wrap side by side. Producers draw a
 * table cell by cell, so a step up and to the right marks the start of the next cell or column.
 */
export function readingOrder(lines: Run[]): Row[] {
  const drawn = unwrapCells(lines);
  const runs = new Set(drawn);
  const columns: { after: number; rows: Row[] }[] = [];
  for (const [index, first] of drawn.entries()) {
    const last = drawn[index - 1];
    if (!last || first.left < last.right || first.baseline > last.baseline - 0.3 * last.size) continue;
    const left = cellBefore(drawn, index, first);
    const right = cellFrom(drawn, index, max(left, (run) => run.right) ?? -Infinity);
    if (left.length === 0 || !left.every((run) => runs.has(run))) continue;

    if (isLabel(left, right)) {
      for (const run of left) runs.delete(run);
      runs.add(joinLines(left, first.baseline));
    } else if (isColumn(left, right)) {
      for (const run of right) runs.delete(run);
      columns.push({ after: last.baseline + last.size / 2, rows: rowsFrom(right) });
    }
  }
  return [...rowsFrom([...runs]).map((row) => ({ after: row.baseline, rows: [row] })), ...columns]
    .sort((a, b) => a.after - b.after)
    .flatMap(({ rows }) => rows);
}

function cellBefore(drawn: Run[], index: number, neighbour: Run): Run[] {
  const cell: Run[] = [];
  for (let at = index - 1; at >= 0; at--) {
    const [run, below] = [drawn[at] as Run, cell.at(-1)];
    const higher = run.baseline < neighbour.baseline - 0.7 * run.size;
    if (run.right > neighbour.left || (higher && !(below && isWrappedLabel(run, below)))) break;
    // A run further left and level with the neighbour is another cell, unless it is a list marker.
    if (below && (run.baseline > below.baseline + 1 || (run.right < below.left && run.text.length > 3))) break;
    cell.push(run);
  }
  return cell.reverse();
}

function cellFrom(drawn: Run[], index: number, edge: number): Run[] {
  const cell: Run[] = [];
  for (let at = index; at < drawn.length; at++) {
    const [run, above] = [drawn[at] as Run, cell.at(-1)];
    if (
      run.left < edge ||
      (above && (run.baseline < above.baseline - 1 || run.baseline > above.baseline + 4 * run.size))
    )
      break;
    cell.push(run);
  }
  return cell;
}

/** Whether `left` is a single date or heading, wrapped or centred beside its text, and not a list of several. */
function isLabel(left: Run[], right: Run[]): boolean {
  const bottom = right.at(-1)?.baseline ?? -Infinity;
  if (left.length > MAX_LABEL_LINES || (left[0] as Run).baseline > bottom + 1) return false;
  return left.every(
    (run, index) => run.text.length <= MAX_LABEL_LENGTH && (index === 0 || isWrappedLabel(left[index - 1] as Run, run)),
  );
}

function isWrappedLabel(above: Run, run: Run): boolean {
  if (run.baseline - above.baseline > 1.5 * run.size) return false;
  return (
    /(?:[-–/]|\b(?:bis|und|seit|ab))$/.test(above.text) ||
    /^(?:[-–]|bis) ?(?:\d|$)/.test(run.text) ||
    isWrappedHeading(above, run)
  );
}

function isWrappedHeading(above: Run, run: Run): boolean {
  const known = (text: string): boolean => (headingOf(text)?.topic ?? "unknown") !== "unknown";
  return !above.text.endsWith(":") && !(known(above.text) && known(run.text)) && known(`${above.text} ${run.text}`);
}

/** Text that flows on its own, unlike a column of dates or labels that each belong to a row. */
function isColumn(left: Run[], right: Run[]): boolean {
  const long = (runs: Run[]): boolean => runs.some((run) => run.text.length > MAX_LABEL_LENGTH);
  const wrapsBeside = right.length < left.length && !right.some((run) => /\d/.test(run.text));
  return left.length > 1 && long(left) && (right.length === 1 || long(right) || wrapsBeside);
}
