import { unpack } from "./packed.js";
import type { Merge, PackedSheet, Row } from "./protocol.js";

/** A cell that is merged over several rows stands in each of them, as a person reads it. */
export function* sheetRows({ rows, merges }: PackedSheet): Generator<Row> {
  const waiting = merges.toSorted((a, b) => b.top - a.top);
  let open: (Merge & { text: string | undefined })[] = [];
  for (const block of rows) {
    for (const row of unpack<Row>(block)) {
      open = open.filter(({ bottom }) => bottom >= row.row);
      for (const { column, text } of open) {
        if (row.cells[column] !== undefined) continue;
        row.cells[column] = text;
        row.merged ??= [];
        row.merged.push(column);
      }
      for (let merge = waiting.at(-1); merge && merge.top <= row.row; merge = waiting.at(-1)) {
        if (merge.top === row.row && row.cells[merge.column]) open.push({ ...merge, text: row.cells[merge.column] });
        waiting.pop();
      }
      yield row;
    }
  }
}
