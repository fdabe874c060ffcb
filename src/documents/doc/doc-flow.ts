import { mayNameTumor } from "../../text/headings.js";
import { type Block, emptyFlow, type Flow, type Look, type Run, UNREAD } from "../flow/flow.js";
import { type MarkedBlocks, markedBlocks, type RowShape } from "../flow/marked-blocks.js";
import { Unreadable } from "../problems.js";
import { inFont, symbolCharacter } from "../ticks.js";
import { cellGround, paragraphGround, typeColour, typeGround } from "./colours.js";
import { formValue, pictureArea, shapeAreas } from "./objects.js";
import { textOf, type WordText } from "./pieces.js";
import { CODES, type Formatted, formatting, numberOf, type Properties } from "./properties.js";
import { fontNames, stylesOf } from "./styles.js";
import { openWordFile, stretchesOf, type WordFile } from "./word-file.js";

// The control codes in Word's text.
const [PICTURE, CELL_END, FIELD_START, FIELD_RESULT, FIELD_END] = ["\x01", "\x07", "\x13", "\x14", "\x15"];
const PARAGRAPH_ENDS = ["\r", "\f", CELL_END];
const CHARACTERS: Record<string, string> = { "\v": "\n", "\x0e": "\n", "\x1e": "-" };
const STANDARD_SIZE = 20;
/** A switch may say "as in the style" or "unlike the style". */
const [AS_STYLE, UNLIKE_STYLE] = [0x80, 0x81];
/** The first nine styles after the standard one are the headings. */
const LAST_HEADING = 9;

interface Parts extends WordText {
  file: WordFile;
  fonts: string[];
  styles: ReturnType<typeof stylesOf>;
  charactersAt(offset: number): Formatted;
  paragraphAt(offset: number): Formatted;
}

/** Reads a Word 97–2003 file, as Word shows it with all changes accepted. */
export function docFlow(bytes: Uint8Array): Flow {
  const file = openWordFile(bytes);
  const parts: Parts = {
    ...{ file, ...textOf(file), fonts: fontNames(file), styles: stylesOf(file) },
    charactersAt: formatting(file, "characters"),
    paragraphAt: formatting(file, "paragraphs"),
  };
  const flow = { ...emptyFlow(), pictures: [...shapeAreas(file), ...(parts.isFastSaved ? [UNREAD] : [])] };
  flow.hasBackdrop = file.structure("shapes").length + file.structure("headerShapes").length > 0;
  for (const { name, start, end } of file.stories) {
    if (name === "body") flow.body = blocksIn(parts, start, end, flow.pictures);
    // Pictures in a header are the letterhead, however large.
    else if (name === "headers" || name === "headerBoxes") flow.margins.push(blocksIn(parts, start, end, []));
    else if (name === "boxes") {
      for (const box of stretchesOf(file.structure("textBoxes"), 22))
        flow.boxes.push(blocksIn(parts, start + box.start, Math.min(end, start + box.end), flow.pictures));
    } else if (name !== "comments") flow.notes.push(blocksIn(parts, start, end, flow.pictures));
  }
  return flow;
}

function blocksIn(parts: Parts, start: number, end: number, pictures: number[]): Block[] {
  const { file, text, offsets } = parts;
  const blocks = markedBlocks();
  const runs: Run[] = [];
  /** The open fields. A field's result is shown; its instruction, which is kept here until then, is not. */
  const fields: { instruction: string; isShown: boolean }[] = [];
  let last: { characters: Formatted; style: number; look: Look; font: string | undefined } | undefined;
  for (let at = start; at < end; at++) {
    const [sign, offset] = [text.charAt(at), offsets[at] ?? -1];
    const [characters, paragraph] = [parts.charactersAt(offset), parts.paragraphAt(offset)];
    if (last?.characters !== characters || last.style !== paragraph.style)
      last = { characters, style: paragraph.style, ...lookOf(parts, characters.properties, paragraph.style) };
    const { look, font } = last;
    const own = (code: number): number | undefined => numberOf(characters.properties, code);
    const [field, symbol] = [fields.at(-1), characters.properties.get(CODES.symbol)];
    if (sign === FIELD_START) fields.push({ instruction: "", isShown: false });
    else if (sign === FIELD_RESULT || sign === FIELD_END) {
      if (field) field.isShown = true;
      if (/^\s*(?:EMBED|LINK|CONTROL) /.test(field?.instruction ?? "")) pictures.push(UNREAD);
      if (sign === FIELD_END) fields.pop();
    } else if (sign === PICTURE && own(CODES.isFormData)) {
      // Word hides this character, and shows the field as its first character is set.
      const { properties } = parts.charactersAt(offsets[text.lastIndexOf(FIELD_START, at)] ?? offset);
      const isForm = /^\s*FORM/.test(field?.instruction ?? "");
      if (isForm)
        runs.push({
          ...lookOf(parts, properties, paragraph.style).look,
          text: formValue(file, own(CODES.dataAt) ?? 0),
        });
    } else if (field && fields.some(({ isShown }) => !isShown)) field.instruction += sign;
    else if (PARAGRAPH_ENDS.includes(sign)) {
      // A paragraph whose end is a tracked deletion joins the next one.
      if (sign === CELL_END || !own(CODES.deleted)) endParagraph(blocks, runs.splice(0), sign, paragraph, parts);
    } else if (sign === PICTURE) pictures.push(pictureArea(file, own(CODES.dataAt) ?? 0));
    else if (symbol) {
      const [code, name] = [symbol.readUInt16LE(2), parts.fonts[symbol.readUInt16LE(0)]];
      runs.push({
        ...look,
        text: code > 0xff && code < 0xf000 ? String.fromCharCode(code) : symbolCharacter(code, name),
      });
    } else if (sign === "\0") throw new Unreadable("damaged");
    else runs.push({ ...look, text: CHARACTERS[sign] ?? inFont(sign, font) });
  }
  if (fields.some(({ instruction }) => mayNameTumor(instruction))) throw new Unreadable("damaged");
  if (runs.length > 0) blocks.add({ runs }, 0);
  return blocks.finish();
}

function lookOf({ styles, fonts }: Parts, own: Properties, style: number): { look: Look; font: string | undefined } {
  const cascade = [...styles(style), ...styles(numberOf(own, CODES.characterStyle)), own];
  const values = (code: number): number[] => cascade.flatMap((properties) => numberOf(properties, code) ?? []);
  const isOn = (code: number): boolean =>
    values(code).reduce(
      (was, value) => (value === AS_STYLE ? was : value === UNLIKE_STYLE ? !was : value === 1),
      false,
    );
  const look = {
    isBold: isOn(CODES.bold),
    size: values(CODES.size).at(-1) ?? STANDARD_SIZE,
    isRaised: values(CODES.script).at(-1) === 1,
    isWithdrawn: [CODES.deleted, CODES.struck, CODES.doubleStruck, CODES.hidden].some(isOn),
    colour: typeColour(cascade),
    ground: typeGround(cascade),
  };
  return { look, font: fonts[values(CODES.font).at(-1) ?? -1] };
}

function endParagraph(
  blocks: MarkedBlocks,
  runs: Run[],
  mark: string,
  { style, properties }: Formatted,
  parts: Parts,
): void {
  const cascade = [...parts.styles(style), properties];
  const value = (code: number): number | undefined => cascade.flatMap((one) => numberOf(one, code) ?? []).at(-1);
  const depth = value(CODES.depth) ?? value(CODES.inTable) ?? 0;
  const endsRow = depth > 0 && (value(CODES.endsRow) || value(CODES.endsInnerRow));
  if (!endsRow || runs.length > 0) {
    const isHeading =
      (style >= 1 && style <= LAST_HEADING) || (value(CODES.outlineLevel) ?? LAST_HEADING) < LAST_HEADING;
    const marker = value(CODES.list) && !isHeading ? "•" : undefined;
    blocks.add(
      {
        runs,
        marker,
        isHeading,
        before: value(CODES.before),
        after: value(CODES.after),
        ground: paragraphGround(cascade),
      },
      depth,
    );
  }
  if (endsRow) blocks.endRow(depth, rowShape(properties));
  else if (mark === CELL_END || value(CODES.endsInnerCell)) blocks.endCell(depth);
}

/** From `TDefTableOperand`: a length, the number of cells, their edges, and 20 bytes for each. */
function rowShape(properties: Properties): RowShape {
  const row = properties.get(CODES.row);
  if (!row) return { left: 0, cells: [] };
  const count = row.readUInt8(2);
  const cells = Array.from({ length: count }, (_, index) => ({
    right: row.readInt16LE(5 + 2 * index),
    isContinued: ((row[5 + 2 * count + 20 * index] ?? 0) & 0x60) === 0x20,
    ground: cellGround(properties, index),
  }));
  return { left: row.readInt16LE(3), cells };
}
