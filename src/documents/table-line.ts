// How every reader writes a table into the text, so that a value can be traced to its column's heading.

/** Keeps an empty cell's place. Two tabs would not do, since typists also align one column with several. */
export const EMPTY_CELL = "·";

/** A cell that holds a date and nothing else. Only its column tells what it dates. */
export const BARE_DATE = /^(?:\d{1,2}[./] ?){0,2}(?:19|20)\d\d$|^(?:\d{1,2}[./]){1,2}\d\d$/;

/** A row as one line, with a tab between its cells. A row with one filled cell is a plain line, unless that is a date. */
export function tableLine(cells: string[]): string {
  const filled = cells.filter((cell) => cell !== "");
  if (filled.length < 2 && !BARE_DATE.test(filled[0] ?? "")) return filled[0] ?? "";
  return cells
    .slice(0, cells.findLastIndex((cell) => cell !== "") + 1)
    .map((cell) => cell || EMPTY_CELL)
    .join("\t");
}

export interface PlacedCell<Content> {
  /** From 0. A cell that spans several columns stands in the first. */
  column: number;
  content: Content;
}

/** Gives all rows the same columns, with `empty` in the gaps. Pass only filled cells: unused columns are left out. */
export function aligned<Content>(rows: PlacedCell<Content>[][], empty: Content): Content[][] {
  const columns = [...new Set(rows.flat().map(({ column }) => column))].sort((a, b) => a - b);
  // Word allows 63 columns. More are no table for a reader, and filling them in would take quadratic space.
  if (columns.length > 64) return rows.map((row) => row.map(({ content }) => content));
  return rows.map((row) => columns.map((at) => row.find(({ column }) => column === at)?.content ?? empty));
}
