// RTF and .doc files have no elements for tables. Marks in the text end a paragraph, a cell or a row.
import { type Block, type Cell, type Colour, MOST_COLUMNS, type Paragraph } from "./flow.js";

/** Where a row's cells lie, in twentieths of a point. */
export interface RowShape {
  left: number;
  cells: { right: number; isContinued: boolean; ground: Colour | undefined }[];
}

interface OpenTable {
  rows: { shape: RowShape; cells: Block[][] }[];
  cells: Block[][];
  blocks: Block[];
}

/** Edges that are closer than 2 mm belong to one column. */
const SAME_EDGE = 120;
const DEEPEST = 32;

/** Collects paragraphs into blocks. `depth` is 0 outside a table, 1 in a table and 2 in a table within that. */
export interface MarkedBlocks {
  add(paragraph: Paragraph, depth: number): void;
  endCell(depth: number): void;
  endRow(depth: number, shape: RowShape): void;
  finish(): Block[];
}

export function markedBlocks(): MarkedBlocks {
  const body: Block[] = [];
  const open: OpenTable[] = [];
  const at = (wanted: number): OpenTable | undefined => {
    const depth = Math.max(0, Math.min(wanted, DEEPEST));
    while (open.length < depth) open.push({ rows: [], cells: [], blocks: [] });
    for (const table of open.splice(depth).reverse()) {
      const outer = open.at(-1)?.blocks ?? body;
      for (const block of closed(table)) outer.push(block);
    }
    return open.at(-1);
  };
  return {
    add: (paragraph, depth) => void (at(depth)?.blocks ?? body).push(paragraph),
    endCell: (depth) => {
      const table = at(depth);
      table?.cells.push(table.blocks.splice(0));
    },
    endRow: (depth, shape) => {
      const table = at(depth);
      table?.rows.push({ shape, cells: table.cells.splice(0) });
    },
    finish: () => {
      at(0);
      return body;
    },
  };
}

/** Text in a cell or row that was never ended follows the table. */
function closed({ rows, cells, blocks }: OpenTable): Block[] {
  const all = new Set(rows.flatMap(({ shape }) => [shape.left, ...shape.cells.map(({ right }) => right)]));
  const edges = [...all]
    .sort((a, b) => a - b)
    .filter((edge, index, sorted) => edge - (sorted[index - 1] ?? -Infinity) > SAME_EDGE)
    .slice(0, MOST_COLUMNS);
  const grid = rows.map(({ shape, cells }) => {
    const row: Cell[] = [];
    for (const [index, blocks] of cells.entries()) {
      const left = index === 0 ? shape.left : (shape.cells[index - 1]?.right ?? -Infinity);
      while (row.length < edges.findLastIndex((edge) => edge <= left)) row.push({ blocks: [] });
      row.push({ blocks, isContinued: shape.cells[index]?.isContinued, ground: shape.cells[index]?.ground });
    }
    return row;
  });
  return [...(grid.length > 0 ? [{ rows: grid }] : []), ...cells.flat(), ...blocks];
}
