import { mayNameTumor } from "../../text/headings.js";
import { areaOfTwips, type Block, emptyFlow, type Flow, PLAIN, type Run, UNREAD } from "../flow/flow.js";
import { plainText } from "../flow/layout.js";
import { type MarkedBlocks, markedBlocks, type RowShape } from "../flow/marked-blocks.js";
import { inFont, LOST_TICK, tick } from "../ticks.js";
import { type Colours, groundOf, readColours } from "./colours.js";
import { decodeIn, type Font, readFonts } from "./fonts.js";
import { applyFormat, type Format, STANDARD } from "./format.js";
import { type Control, type Group, groupsIn, holds, parseRtf, rawText, valueIn } from "./groups.js";
import { rtfBytes } from "./tokens.js";

const CHARACTERS = new Map(
  Object.entries({
    ...{ line: "\n", tab: "\t", emdash: "—", endash: "–", bullet: "•", emspace: " ", enspace: " ", "~": " ", _: "-" },
    ...{ lquote: "‘", rquote: "’", ldblquote: "“", rdblquote: "”", "\\": "\\", "{": "{", "}": "}" },
  }),
);
/** Groups without `\*` that hold settings, or that repeat their neighbour for older programs. */
const NOT_TEXT =
  /^(?:stylesheet|info|filetbl|listtable|revtbl|fldinst|nonshppict|nonesttables|shprslt|sn|xe|tc|pn|template)$/;
/** Groups with `\*` that may hold the letter's words, but that nobody sees. */
const UNSEEN =
  /^(?:annotation|atn|bkmk|userprops|docvar|fldinst|formfield|htmltag|mhtmltag|ud$|xmlopen|latentstyles|pgdsctbl|listtable)/;
/** Groups with `\*` that are shown, or that shape a table. */
const SHOWN = /^(?:shppict|shpinst|do|nesttableprops|fldrslt)$/;
/** The value of `\ffres` where a form field has its default. */
const DEFAULT_RESULT = 25;
const PLAIN_CELL = { isContinued: false, shading: 0, pattern: 0 };

interface File {
  flow: Flow;
  fonts: Map<number, Font>;
  colours: Colours;
  codePage: number;
}

/** One stream of text: the body, a header, a footnote or a text box. */
interface Story {
  blocks: MarkedBlocks;
  runs: Run[];
  /** Of the paragraph that is being read. */
  format: Format;
  marker: string | undefined;
  row: RowShape;
  /** The settings so far of the cell that the next `\cellx` ends. */
  cell: typeof PLAIN_CELL;
  /** How many characters are still to come that repeat a `\u` for older programs. */
  toSkip: number;
}

/** The text that a word processor shows for RTF. Null where it is damaged, or a part of it cannot be read. */
export function rtfToText(rtf: string): string | null {
  return plainText(() => rtfFlow(rtfBytes(rtf)));
}

/** Throws if the RTF is damaged. */
export function rtfFlow(rtf: Uint8Array): Flow {
  const file: File = { flow: emptyFlow(), fonts: new Map(), colours: [], codePage: 1252 };
  const top = parseRtf(rtf);
  file.flow.hasBackdrop = ["background", "shp", "do", "trcbpat"].some((word) => holds(top, word));
  file.flow.body = blocksIn(top, STANDARD, file);
  return file.flow;
}

function blocksIn(group: Group, outer: Format, file: File): Block[] {
  const format = { ...outer, depth: 0 };
  const story: Story = {
    ...{ blocks: markedBlocks(), runs: [], format, marker: undefined },
    ...{ row: { left: 0, cells: [] }, cell: { ...PLAIN_CELL }, toSkip: 0 },
  };
  readItems(group, format, story, file);
  if (story.runs.length > 0) endParagraph(story, story.format, story.format.depth, file);
  return story.blocks.finish();
}

function readItems({ items }: Group, outer: Format, story: Story, file: File): void {
  const format = { ...outer };
  for (const item of items) {
    if (item.kind === "control") readControl(item, format, story, file);
    else if (item.kind === "group") readGroup(item, format, story, file);
    else {
      const bytes = item.bytes.subarray(story.toSkip);
      story.toSkip -= item.bytes.length - bytes.length;
      write(decodeIn(bytes, file.fonts.get(format.font), file.codePage), format, story, file);
    }
  }
  story.toSkip = 0;
}

function isWithdrawn(format: Format): boolean {
  return format.isStruck || format.isHidden || format.isDeleted;
}

function write(text: string, format: Format, story: Story, { colours }: File): void {
  const { isBold, size, isRaised } = format;
  const colour = colours[format.colour];
  const ground = groundOf(format.highlight, 0, colours) ?? groundOf(format.shading, format.pattern, colours);
  story.runs.push({
    text,
    isBold,
    size: size || PLAIN.size,
    isRaised,
    isWithdrawn: isWithdrawn(format),
    colour,
    ground,
  });
  story.format = format;
}

function endParagraph(story: Story, format: Format, depth: number, { colours }: File): void {
  const { before, after, isHeading, isListed } = format;
  const ground = groundOf(format.paragraphShading, format.paragraphPattern, colours);
  const marker = story.marker ?? (isListed ? "•" : undefined);
  story.blocks.add({ runs: story.runs.splice(0), marker, before, after, isHeading, ground }, depth);
  story.marker = undefined;
}

function readControl({ word, value }: Control, format: Format, story: Story, file: File): void {
  const character = CHARACTERS.get(word);
  const cellDepth = word.startsWith("nest") ? Math.max(2, format.depth) : 1;
  story.toSkip = 0;
  if (character) write(character, format, story, file);
  else if (word === "u") {
    const sign = String.fromCharCode((value ?? 0xfffd) & 0xffff);
    write(inFont(sign, file.fonts.get(format.font)?.name), format, story, file);
    story.toSkip = format.fallbackLength;
  } else if (/^(?:par|sect|page|column|[\r\n])$/.test(word)) {
    // A paragraph whose end is a tracked deletion joins the next one.
    if (!format.isDeleted) endParagraph(story, format, format.depth, file);
  } else if (word === "cell" || word === "nestcell") {
    endParagraph(story, format, cellDepth, file);
    story.blocks.endCell(cellDepth);
  } else if (word === "row" || word === "nestrow") {
    if (story.runs.some(({ text }) => text.trim() !== ""))
      readControl({ kind: "control", word: word.replace("row", "cell"), value }, format, story, file);
    story.blocks.endRow(cellDepth, story.row);
  } else if (word === "trowd") story.row = { left: 0, cells: [] };
  else if (word === "trleft") story.row.left = value ?? 0;
  else if (word === "clvmrg") story.cell.isContinued = true;
  else if (word === "clcbpat") story.cell.shading = value ?? 0;
  else if (word === "clshdng") story.cell.pattern = value ?? 0;
  else if (word === "cellx") {
    const { isContinued, shading, pattern } = story.cell;
    story.row.cells.push({ right: value ?? 0, isContinued, ground: groundOf(shading, pattern, file.colours) });
    story.cell = { ...PLAIN_CELL };
  } else if (word === "ansicpg") file.codePage = value ?? file.codePage;
  else if (word === "mac") file.codePage = 10000;
  // A word that has lost the space before it runs into the control word.
  else if (word.length > 8 && mayNameTumor(word)) file.flow.pictures.push(UNREAD);
  else applyFormat(word, value, format);
}

function readGroup(group: Group, format: Format, story: Story, file: File): void {
  const { name, isOptional } = group;
  const { flow } = file;
  story.toSkip = 0;
  if (/^(?:fonttbl|colortbl|stylesheet|listtable)$/.test(name) && holds(group, "par"))
    throw new Error("A table of settings has swallowed text.");
  if (name === "fonttbl") readFonts(group, file.fonts);
  else if (name === "colortbl") file.colours = readColours(group);
  else if (/^(?:header|footer)[lrf]?$/.test(name)) {
    // Pictures in a header are the letterhead, however large.
    flow.margins.push(blocksIn(group, STANDARD, { ...file, flow: { ...flow, pictures: [] } }));
  } else if (/^(?:footnote|shptxt|dptxbxtext)$/.test(name)) {
    if (!isWithdrawn(format)) (name === "footnote" ? flow.notes : flow.boxes).push(blocksIn(group, STANDARD, file));
  } else if (name === "listtext" || name === "pntext") story.marker = markerIn(group, format, file);
  else if (name === "pict") flow.pictures.push(pictureArea(group));
  else if (name === "object") flow.pictures.push(UNREAD);
  else if (name === "sp") for (const picture of groupsIn(group, "pict")) flow.pictures.push(pictureArea(picture));
  else if (name === "field") readField(group, format, story, file);
  else if (NOT_TEXT.test(name) || (isOptional && !SHOWN.test(name))) {
    const words = isOptional && !UNSEEN.test(name) ? rawText(group) : "";
    // Hexadecimal data may look like a tumor's code.
    if (!/^\s*[\da-f]{16}/i.test(words) && mayNameTumor(words)) flow.pictures.push(UNREAD);
  } else readItems(group, format, story, file);
}

function markerIn(group: Group, format: Format, file: File): string {
  const runs = blocksIn(group, format, file).flatMap((block) => ("runs" in block ? block.runs : []));
  return runs
    .map(({ text }) => text)
    .join("")
    .replace(/^\s*[o·§]\s*$/, "•");
}

function pictureArea(picture: Group): number {
  const side = (goal: string, scale: string): number =>
    ((valueIn(picture, goal) ?? Number.NaN) * (valueIn(picture, scale) ?? 100)) / 100;
  return areaOfTwips(side("picwgoal", "picscalex"), side("pichgoal", "picscaley")) || UNREAD;
}

/** A check box or a list keeps its value among its settings. Any other field shows its result. */
function readField(field: Group, format: Format, story: Story, file: File): void {
  const instruction = groupsIn(field, "fldinst").map(rawText).join("");
  const result = valueIn(field, "ffres") ?? DEFAULT_RESULT;
  const value = result === DEFAULT_RESULT ? (valueIn(field, "ffdefres") ?? 0) : result;
  const symbol = /^\s*SYMBOL (\d+) \\?f "([^"]*)"/.exec(instruction);
  const chosen = groupsIn(field, "ffl")[value];
  // LibreOffice saves a check box without its settings.
  if (/^\s*FORMCHECKBOX/.test(instruction))
    write(holds(field, "formfield") ? tick(value === 1) : LOST_TICK, format, story, file);
  else if (chosen) readItems(chosen, format, story, file);
  else if (symbol)
    write(
      decodeIn(Buffer.of(Number(symbol[1])), { name: symbol[2] ?? "", charset: 0 }, file.codePage),
      format,
      story,
      file,
    );
  else readItems(field, format, story, file);
}
