import { min } from "d3-array";
import { BLANK, type Line } from "../docx/compose.js";
import { rowLines } from "../docx/table-row.js";
import { plainLine } from "../plain-line.js";
import { raised } from "../raised.js";
import { aligned } from "../table-line.js";
import { type Block, type Paragraph, PLAIN, type Run, type Table } from "./flow.js";

/** The lines that a person sees, in reading order. */
export function linesOf(blocks: Block[]): Line[] {
  let spaceAbove = 0;
  return blocks.flatMap((block) => {
    if ("rows" in block) return tableLines(block);
    const gap = Math.max(spaceAbove, block.before ?? 0);
    spaceAbove = block.after ?? 0;
    return paragraphLines(block, gap);
  });
}

/** The most characters of a merged cell that are repeated. A longer one is a text beside the rows, not their value. */
const VALUE_LENGTH = 100;

/** Puts each cell under its column. A value in a cell that is merged over several rows stands in each of them. */
function tableLines({ rows }: Table): Line[] {
  const above = new Map<number, Line[]>();
  const filled = (lines: Line[]): Line[] => lines.filter(({ text }) => text !== "");
  const placed = rows.map((row) => {
    const cells = row.map(({ blocks }) => linesOf(blocks));
    const hasOwnText = filled(cells.flat()).length > 0;
    return cells.flatMap((lines, column) => {
      const [first, second] = filled(lines);
      const isContinued = row[column]?.isContinued && !first;
      if (!isContinued) above.set(column, first && !second && first.text.length <= VALUE_LENGTH ? lines : []);
      const content = isContinued ? (above.get(column) ?? []) : lines;
      return hasOwnText && filled(content).length > 0 ? [{ column, content }] : [];
    });
  });
  return [BLANK, ...aligned(placed, []).flatMap(rowLines), BLANK];
}

function paragraphLines({ runs, marker, isHeading }: Paragraph, gap: number): Line[] {
  const broken: Run[][] = [[]];
  for (const run of runs) {
    for (const [index, text] of run.text.split("\n").entries()) {
      if (index > 0) broken.push([]);
      broken.at(-1)?.push({ ...run, text });
    }
  }
  return broken.flatMap((all, index): Line[] => {
    const shown = all.filter(({ isWithdrawn }) => !isWithdrawn);
    const own = textOf(shown);
    // A line that is withdrawn leaves no blank one, which would end its list.
    if (own === "") return textOf(all) === "" ? [BLANK] : [];
    const prefix = index === 0 && marker?.trim() ? `${marker.trim()} ` : "";
    const isVisible = ({ text }: Run): boolean => text.trim() !== "";
    const plain = shown.findIndex((run) => !run.isBold && isVisible(run));
    const bold = (isHeading || plain < 0 ? own : textOf(shown.slice(0, plain))).length;
    const size = min(shown.filter(isVisible), (run) => run.size) ?? PLAIN.size;
    return [{ text: prefix + own, emphasized: bold && prefix.length + bold, size, gap: index === 0 ? gap : null }];
  });
}

function textOf(runs: Run[]): string {
  const stretches: Pick<Run, "text" | "isRaised">[] = [];
  for (const { text, isRaised } of runs) {
    const last = stretches.at(-1);
    if (last?.isRaised === isRaised) last.text += text;
    else if (text !== "") stretches.push({ text, isRaised });
  }
  const line = stretches
    .map(({ text, isRaised }, index) => (isRaised ? raised(text, stretches[index - 1]?.text ?? "") : text))
    .join("");
  return plainLine(line.replace(/[^\P{Cc}\t]/gu, ""));
}
