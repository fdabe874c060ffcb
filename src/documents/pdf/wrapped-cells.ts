import { BULLET, headingOf } from "../../text/headings.js";
import { joinWrapped } from "./hyphens.js";
import { type Run, runOf, type Word } from "./words.js";

const MAX_CELL_LINES = 4;
/** How many runs, from the top down, are searched for a cell's lines and neighbours. */
const NEARBY = 40;
/** A line that must continue: it ends in a comma, a short function word or an inflected adjective. */
const BREAKS_OFF =
  /(?:[,-]|(?:^| )(?:mit|und|bei|nach|von|vom|im|am|in|an|auf|zur|zum|durch|die|das|\p{Ll}+e[mrs]?))$/u;

/** Several lines as one word on the given baseline. */
export function joinLines(lines: Run[], baseline: number): Run {
  const run = runOf(lines.flatMap((line) => line.words) as [Word, ...Word[]]);
  const text = lines
    .map((line) => line.text)
    .reduce((above, below) => (joinWrapped(above, below) ?? `${above} `) + below);
  return runOf([{ ...run, text, baseline, spaced: true }]);
}

/**
 * Joins the lines of a wrapped table cell that has one-line cells to its right, so that a diagnosis stays in the row
 * of its date. Keeps the order of drawing.
 */
export function unwrapCells(drawn: Run[]): Run[] {
  const sorted = drawn.toSorted((a, b) => a.baseline - b.baseline);
  const replaced = new Map<Run, Run[]>();
  for (const [index, first] of sorted.entries()) {
    if (replaced.has(first) || !first.text.includes(" ")) continue;
    const nearby = sorted.slice(Math.max(0, index - NEARBY / 2), index + NEARBY);
    const cell = wrappedCell(first, nearby);
    if (!cell) continue;
    for (const line of cell.lines) replaced.set(line, line === first ? [joinLines(cell.lines, cell.baseline)] : []);
  }
  return drawn.flatMap((run) => replaced.get(run) ?? run);
}

function wrappedCell(first: Run, nearby: Run[]): { lines: Run[]; baseline: number } | undefined {
  const { size } = first;
  const beside = nearby.filter((run) => run.left > first.right && run.baseline > first.baseline - 0.3 * size);
  const [top] = beside;
  if (!top) return undefined;
  const isLevel = (run: Run): boolean => run.baseline - top.baseline < 0.3 * size;
  const edge = Math.min(...beside.filter(isLevel).map((run) => run.left));
  const nextRow = beside.find((run) => !isLevel(run))?.baseline ?? Infinity;
  // The neighbour begins a column, and is not just the next word of a justified line.
  if (!nearby.some((run) => Math.abs(run.left - edge) < 1 && Math.abs(run.baseline - top.baseline) > size))
    return undefined;

  const lines = [first];
  for (let last = first; lines.length < MAX_CELL_LINES; lines.push(last)) {
    const below = nearby.find((run) => run.baseline > last.baseline + size / 2 && Math.abs(run.left - first.left) < 2);
    if (!below || below.baseline > Math.min(last.baseline + 1.5 * size, nextRow - 0.8 * size)) break;
    if (below.right > edge || BULLET.test(below.text) || headingOf(below.text)) break;
    const [word] = below.words as [Word];
    if (last.right + word.right - word.left + 1.5 * size < edge) break;
    last = below;
  }
  const middle = (first.baseline + (lines.at(-1) as Run).baseline) / 2;
  if (Math.abs(top.baseline - middle) > 0.2 * size) {
    if (top.baseline > first.baseline + 0.3 * size) return undefined;
    // If the neighbour is top-aligned, a second line may be a new entry without a date, so the wording decides.
    const end = lines.findIndex(
      (line, at) => !BREAKS_OFF.test(line.text.slice(-40)) && !/^\p{Ll}/u.test(lines[at + 1]?.text ?? ""),
    );
    if (end >= 0) lines.length = end + 1;
  }
  return lines.length > 1 ? { lines, baseline: top.baseline } : undefined;
}
