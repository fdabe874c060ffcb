import { headingOf } from "../../text/headings.js";
import type { Doubt, Line } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import type { Emphasis } from "../../text/text-lines.js";
import type { Layout } from "../document.js";
import { median } from "./geometry.js";
import { joinWrapped } from "./hyphens.js";
import type { Row } from "./rows.js";

export interface PlacedRow extends Row {
  page: number;
}

/** Writes the body and then each margin into one text, with a blank line between blocks. */
export function compose(
  body: PlacedRow[],
  margins: PlacedRow[][],
  bodySize: number,
): Pick<Layout, "text" | "lines" | "hints"> & { doubts: Doubt[] } {
  let text = "";
  const lines: Line[] = [];
  const emphasis: Emphasis[] = [];
  const doubts: Doubt[] = [];

  const write = (rows: PlacedRow[]): Span => {
    if (text !== "") text += "\n\n";
    const first = text.length;
    const pitch = linePitch(rows);
    const justified = justifiedRows(rows);
    for (const [index, row] of rows.entries()) {
      const next = rows[index + 1];
      const apart = next !== undefined && startsBlock(row, next, pitch);
      const joined = next && !apart && !next.text.includes("\t") ? runOn(row, next, justified.has(row)) : null;
      const written = (joined ?? row.text).replaceAll("\u00AD", "");
      const [start, end] = [text.length, text.length + written.trimEnd().length];
      const large = row.size > 1.08 * bodySize;
      lines.push({ start, end, page: row.page, box: lineBox(row) });
      for (const doubt of row.doubts)
        doubts.push({ ...doubt, start: Math.min(end - 1, start + doubt.start), end: Math.min(end, start + doubt.end) });
      if (large || row.boldLength > 0)
        emphasis.push({ start, end: large ? end : Math.min(end, start + row.boldLength), large });
      text += written;
      if (next && joined === null) text += apart ? "\n\n" : "\n";
    }
    return { start: first, end: text.length };
  };

  write(body);
  const spans = margins.filter((rows) => rows.length > 0).map(write);
  return { text, lines, doubts, hints: { emphasis, margins: spans } };
}

function runOn(row: Row, next: Row, isJustified: boolean): string | null {
  const isProse = isJustified && !row.text.includes("\t") && /[\p{L},]$/u.test(row.text) && /^\p{L}/u.test(next.text);
  return joinWrapped(row.text, next.text) ?? (isProse && !headingOf(next.text) ? `${row.text} ` : null);
}

/** Justified lines, which cannot end a paragraph. Lines of one fixed length, as from a typewriter, do not count. */
function justifiedRows(rows: Row[]): Set<Row> {
  const margin = rows.reduce((right, row) => Math.max(right, row.right), 0);
  const flush = rows.filter((row) => margin - row.right < 0.1 * row.size && row.right - row.left > 25 * row.size);
  return new Set(new Set(flush.map((row) => row.text.length)).size >= 3 ? flush : []);
}

/** The distance of lines within a paragraph, in font sizes. */
function linePitch(rows: PlacedRow[]): number {
  const steps = rows.slice(1).map((row, index) => (row.baseline - (rows[index] as Row).baseline) / row.size);
  const plausible = steps.filter((step) => step > 0.9 && step < 2.1).sort((a, b) => a - b);
  return plausible.length > 2 ? median(plausible.slice(0, Math.ceil(plausible.length / 2))) : 1.2;
}

function startsBlock(row: PlacedRow, next: PlacedRow, pitch: number): boolean {
  // A page break hides the gap. A list runs on over it; a finished sentence or a bold line suggests a new block.
  if (next.page !== row.page) return next.bold || /\p{Ll}{4}[.!]$/u.test(row.text.slice(-5));
  const step = (next.baseline - row.baseline) / Math.min(row.size, next.size);
  return step > pitch + 0.35 || step < -2;
}

function lineBox({ box: [left, top, right, bottom] }: Row): Line["box"] {
  const round = (points: number): number => Math.round(points * 100) / 100;
  return [round(left), round(top), round(right - left), round(bottom - top)];
}
