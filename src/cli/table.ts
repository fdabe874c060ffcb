import { max, range } from "d3-array";

const GAP = 2;

/**
 * Cells may come from a letter, so their control characters never reach the terminal. A table can have a row for each
 * stored document, so the time must grow no faster than the rows.
 */
export function formatTable(head: string[], rows: string[][]): string {
  const lines = (head.length > 0 ? [head, ...rows] : rows).map((row) =>
    row.map((cell) => cell.replace(/\p{Cc}+/gu, " ")),
  );
  const widths = range(max(lines, (line) => line.length) ?? 0).map(
    (column) => max(lines, (line) => widthOf(line[column] ?? "")) ?? 0,
  );
  const pad = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell) + GAP);
  return lines.map((line) => line.map(pad).join("").trimEnd()).join("\n");
}

/** macOS writes the umlauts of file names as a letter and a mark. */
function widthOf(cell: string): number {
  return cell.replace(/\p{M}/gu, "").length;
}
