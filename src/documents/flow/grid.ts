import { type Block, type Cell, type Colour, MOST_COLUMNS } from "./flow.js";

export interface SpanningCell {
  blocks: Block[];
  columns: number;
  rows: number;
  ground?: Colour;
}

/** Puts each cell in its column. The rows lack the cells that another one covers. */
export function gridOf(rows: SpanningCell[][]): Cell[][] {
  /** By column, the first row that no cell above reaches. */
  const coveredUntil: number[] = [];
  return rows.map((cells, index) => {
    const row: Cell[] = [];
    const continueFromAbove = (): void => {
      while ((coveredUntil[row.length] ?? 0) > index) row.push({ blocks: [], isContinued: true });
    };
    for (const { blocks, columns, rows, ground } of cells) {
      continueFromAbove();
      for (let column = 0; column === 0 || (column < columns && row.length < MOST_COLUMNS); column++) {
        coveredUntil[row.length] = index + rows;
        row.push({ blocks: column === 0 ? blocks : [], ground });
      }
    }
    continueFromAbove();
    return row;
  });
}
