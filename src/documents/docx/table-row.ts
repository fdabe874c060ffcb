import { BARE_DATE, tableLine } from "../table-line.js";
import { BLANK, type Line } from "./compose.js";

/** The most characters that a cell with a date or a heading has. */
const LABEL_LENGTH = 30;

/** A row is one line with tabs between its cells. Cells of several lines are kept in one piece. */
export function rowLines(row: Line[][]): Line[] {
  const cells = row.map(withoutBlankEnd);
  const [first, ...others] = cells.filter((cell) => cell.length > 0);
  if (!first) return [BLANK];
  if (others.length > 0 && standSideBySide(first, others)) {
    const length = cells.reduce((most, cell) => Math.max(most, cell.length), 0);
    return Array.from({ length }, (_, index) => joined(cells.map((cell) => cell[index] ?? BLANK)));
  }
  const blocks = cells.map((cell) => cell.slice(cell.findIndex(hasText)));
  const tall = blocks.filter((cell) => cell.length > 1);
  // One multi-line cell: the others join its first line. Several: they are layout columns, read one by one.
  const beside = tall.length > 1 ? blocks.findIndex((cell) => cell.length > 1) + 1 : blocks.length;
  const top = blocks.slice(0, beside);
  const lines = [
    joined(top.map((cell) => cell[0] ?? BLANK)),
    ...top.flatMap((cell) => cell.slice(1)),
    ...blocks.slice(beside).flatMap((cell) => [BLANK, ...cell]),
  ];
  return lines.length > 1 ? [BLANK, ...lines, BLANK] : lines;
}

/** Whether the first cell lists dates or headings, each level with its paragraph in the other cells. */
function standSideBySide(first: Line[], others: Line[][]): boolean {
  const isLabel = ({ text }: Line): boolean => text.length <= LABEL_LENGTH && /(?:\d[./]\d\d|\d{4}|:)$/.test(text);
  const holdsLabels = (cell: Line[]): boolean => cell.filter(hasText).every(isLabel);
  if (others.every((cell) => cell.length === first.length)) return [first, ...others].some(holdsLabels);
  const isSpacedOut = !first.slice(first.findIndex(hasText)).every(hasText);
  return isSpacedOut && holdsLabels(first);
}

function joined(parts: Line[]): Line {
  const shown = parts.filter(hasText);
  const [first = BLANK] = shown;
  if (shown.length < 2 && !BARE_DATE.test(first.text)) return first;
  const size = shown.reduce((least, part) => Math.min(least, part.size), first.size);
  const emphasized = parts[0] === first ? first.emphasized : 0;
  return { emphasized, size, gap: null, text: tableLine(parts.map(({ text }) => text)) };
}

function withoutBlankEnd(cell: Line[]): Line[] {
  return cell.slice(0, cell.findLastIndex(hasText) + 1);
}

function hasText({ text }: Line): boolean {
  return text !== "";
}
