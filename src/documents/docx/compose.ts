import type { Span } from "../../text/spans.js";
import type { Emphasis } from "../../text/text-lines.js";
import type { Layout } from "../document.js";

export interface Line {
  /** Empty for a blank line. */
  text: string;
  /** How many of its first characters are bold, or a heading by their style. */
  emphasized: number;
  /** The smallest font size in the line. */
  size: number;
  /** The space above it in twentieths of a point, if it begins a paragraph. */
  gap: number | null;
}

export const BLANK: Line = { text: "", emphasized: 0, size: 0, gap: null };

/** A gap that exceeds the usual one between paragraphs by this much counts as a blank line. */
const BLOCK_GAP = 80;

/** Writes the body, the additions to it and then each margin into one text, with a blank line between blocks. */
export function compose(body: Line[], additions: Line[][], margins: Line[][]): Pick<Layout, "text" | "hints"> {
  const gaps = body.flatMap(({ gap }) => gap ?? []).sort((a, b) => a - b);
  const usualSpacing = gaps[Math.floor(gaps.length / 4)] ?? 0;
  const bodySize = commonSize(body);
  let text = "";
  const emphasis: Emphasis[] = [];

  const write = (lines: Line[]): Span => {
    const first = text === "" ? 0 : text.length + 2;
    let apart = true;
    for (const line of lines) {
      apart ||= line.text === "" || (line.gap ?? 0) >= usualSpacing + BLOCK_GAP;
      if (line.text === "") continue;
      if (text !== "") text += apart ? "\n\n" : "\n";
      const large = line.size > 1.08 * bodySize;
      const length = large ? line.text.length : line.emphasized;
      if (length > 0) emphasis.push({ start: text.length, end: text.length + length, large });
      text += line.text;
      apart = false;
    }
    return { start: first, end: text.length };
  };

  write(body);
  for (const block of distinct(additions)) write(block);
  const spans = distinct(margins).map(write);
  return { text, hints: { emphasis, margins: spans } };
}

/** The first page's header often repeats that of the others. */
function distinct(blocks: Line[][]): Line[][] {
  const byText = new Map(blocks.map((lines) => [lines.map(({ text }) => text).join(""), lines]));
  byText.delete("");
  return [...byText.values()];
}

function commonSize(lines: Line[]): number {
  const characters = new Map<number, number>();
  for (const { size, text } of lines) characters.set(size, (characters.get(size) ?? 0) + text.length);
  return [...characters].sort((a, b) => b[1] - a[1])[0]?.[0] || Infinity;
}
