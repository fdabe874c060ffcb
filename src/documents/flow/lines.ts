import { min } from "d3-array";
import { BLANK, type Line } from "../docx/compose.js";
import { rowLines } from "../docx/table-row.js";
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

function tableLines({ rows }: Table): Line[] {
  let above: Line[][] = [];
  const lines = rows.flatMap((row) => {
    above = row.map(({ blocks, isContinued }, column) => [
      ...((isContinued && above[column]) || []),
      ...linesOf(blocks),
    ]);
    return rowLines(above);
  });
  return [BLANK, ...lines, BLANK];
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
  return runs
    .map(({ text, isRaised }) => (isRaised ? text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit))) : text))
    .join("")
    .replace(/[\u00AD\u200B-\u200D\u2060\uFEFF]|[^\P{Cc}\t]/gu, "")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[\t\p{Zs}]+/gu, (space) => (space.includes("\t") ? "\t" : " ".repeat(space.length)))
    .replace(/^\s?([-–•◦▪o]|\d{1,2}[.)])\t/, "$1 ")
    .trim()
    .normalize("NFC");
}
