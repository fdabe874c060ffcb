import { min } from "d3-array";
import { childOf, type Element, propertyOf } from "../../files/office/xml.js";
import { headingOf, mayNameTumor, wordsOf } from "../../text/headings.js";
import { LETTERHEAD } from "../pdf/layout-words.js";
import { plainLine } from "../plain-line.js";
import { BLANK, type Line } from "./compose.js";
import { type Piece, readInline, STANDARD_SIZE, type Story, shownChildren } from "./paragraph.js";
import { type Cascade, isOn, setting } from "./styles.js";
import { toGrid } from "./table-grid.js";
import { rowLines } from "./table-row.js";
import { shadingOf } from "./visibility.js";

/** A text box with fewer lines is a remark or a label. */
const SIDEBAR_LINES = 3;

/** The lines of a body, cell, text box, header or note, in reading order. */
export function readBlocks(container: Element, story: Story): Line[] {
  const lines: Line[] = [];
  // Text of a paragraph whose end mark is a tracked deletion. It joins the next paragraph.
  let carried: Piece[] = [];
  let previousStyle: string | undefined;
  let spaceAfter = 0;
  const overlaid: number[] = [];
  const blocks = shown(container, ["p", "tbl", "altChunk"]);
  for (const [index, block] of blocks.entries()) {
    if (block.name === "altChunk") story.pictures.push(Infinity);
    if (block.name === "tbl") for (const line of tableLines(block, story)) lines.push(line);
    if (block.name !== "p") continue;

    const direct = childOf(block, "pPr");
    const style = propertyOf(direct, "pStyle");
    const { own, defaults } = story.styles(style, "pPr");
    const cascade = [direct, ...own, ...defaults];
    const ground = shadingOf(cascade) ?? story.ground;
    const { pieces, textBoxes, hasOverlay } = readInline(block, style, { ...story, ground });
    if (hasOverlay && textBoxes.length === 0) overlaid.push(lines.length);
    for (const piece of pieces) carried.push(piece);
    if (!childOf(childOf(direct, "rPr"), "del") || blocks[index + 1]?.name !== "p") {
      const isClose = style === previousStyle && isOn(cascade, "contextualSpacing");
      const gap = isClose ? 0 : Math.max(spaceAfter, Number(setting(cascade, "spacing", "before")) || 0);
      for (const line of paragraphLines(carried, cascade, gap, story)) lines.push(line);
      [carried, previousStyle, spaceAfter] = [[], style, Number(setting(cascade, "spacing", "after")) || 0];
    }
    for (const box of textBoxes.map((content) => readBlocks(content, { ...story, ground: undefined }))) {
      if (isSidebar(box)) story.sidebars.push(box);
      else for (const line of [BLANK, ...box, BLANK]) lines.push(line);
    }
  }
  // Word anchors a shape in the paragraph at which it is drawn, or in the one before.
  for (const at of overlaid) story.obscured.push(...lines.slice(at, at + 2).map(({ text }) => text));
  return lines;
}

/** Looks through content controls and other wrappers. */
function shown(element: Element, names: string[]): Element[] {
  return shownChildren(element).flatMap((child) => (names.includes(child.name) ? [child] : shown(child, names)));
}

function tableLines(table: Element, story: Story): Line[] {
  const rows = shown(table, ["tr"]).filter((row) => !childOf(childOf(row, "trPr"), "del"));
  const properties = childOf(table, "tblPr");
  // A style may shade some cells. The plain grid's name is `Tabellenraster` in German.
  const isPlain = /^(?:TableGrid|Tabellenraster|)$/.test(propertyOf(properties, "tblStyle") ?? "");
  const ground = shadingOf([properties]) ?? (isPlain ? story.ground : undefined);
  const read = (cell: Element): Line[] =>
    readBlocks(cell, { ...story, ground: shadingOf([childOf(cell, "tcPr")]) ?? ground });
  const grid = toGrid(
    rows.map((row) => ({ row, cells: shown(row, ["tc"]).map((cell) => ({ cell, lines: read(cell) })) })),
  );
  return [BLANK, ...grid.flatMap(rowLines), BLANK];
}

function paragraphLines(pieces: Piece[], cascade: Cascade, gap: number, story: Story): Line[] {
  const numbering = cascade.map((list) => childOf(list, "numPr"));
  const list = setting(numbering, "numId") ?? "0";
  const marker = list === "0" ? "" : story.marker(list, Number(setting(numbering, "ilvl") ?? 0));
  const isHeading =
    Number(setting(cascade, "outlineLvl")) < 9 || /^(heading|berschrift) ?\d$/i.test(setting(cascade, "pStyle") ?? "");

  const broken: Piece[][] = [[]];
  for (const piece of pieces) {
    for (const [index, text] of piece.text.split("\n").entries()) {
      if (index > 0) broken.push([]);
      broken.at(-1)?.push({ ...piece, text });
    }
  }
  return broken.map((parts, index): Line => {
    const own = clean(parts);
    if (own === "") return BLANK;
    const prefix = index === 0 && marker.trim() ? `${marker.trim()} ` : "";
    const visible = parts.filter(({ text }) => text.trim() !== "");
    const plain = parts.findIndex(({ text, bold }) => !bold && text.trim() !== "");
    const bold = (isHeading || plain < 0 ? own : clean(parts.slice(0, plain))).length;
    return {
      text: prefix + own,
      emphasized: bold && prefix.length + bold,
      size: min(visible, ({ size }) => size) ?? STANDARD_SIZE,
      gap: index === 0 ? gap : null,
    };
  });
}

function clean(pieces: Piece[]): string {
  return plainLine(pieces.map(({ text }) => text).join(""));
}

/** A text box can be anchored even among the diagnoses. If it could be one of them, it stays in the body. */
export function isSidebar(box: Line[]): boolean {
  const lines = box.map(({ text }) => text).filter(Boolean);
  if (lines.length < SIDEBAR_LINES || lines.some((line) => (headingOf(line)?.topic ?? "unknown") !== "unknown"))
    return false;
  // Among contact details, "Prostatakarzinom" names a clinic, unless it has a date or a stage.
  const isContacts = lines.filter(isLetterhead).length >= SIDEBAR_LINES;
  return !lines.some((line) => mayNameTumor(line) && (!isContacts || /\d{4}|\d[./]\d|[A-Z]\d/.test(line)));
}

export function isLetterhead(line: string): boolean {
  return wordsOf(line).some((word) => LETTERHEAD.test(word));
}
