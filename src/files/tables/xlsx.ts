// Spreadsheet libraries pad each row to the farthest cell and drop number formats, and with them an id's zeros.
import { LimitPassed } from "../child/serve.js";
import type { Limits } from "../limits.js";
import { openArchive } from "../office/archive.js";
import { childOf, childrenOf, descendants, type Element } from "../office/xml.js";
import { packer } from "./packed.js";
import type { Merge, PackedSheet, Row, TableReply } from "./protocol.js";
import { readSharedStrings } from "./shared-strings.js";
import { isStruck, shownText, stringOf } from "./xlsx-strings.js";

interface Workbook {
  sharedString(index: number): string | undefined;
  styles: { format: string; isStruck: boolean }[];
  /** The days from the workbook's day 0 to 1970. */
  epoch: number;
}

/** Titles and headers do not count towards `maxRows`, which the parent checks exactly. */
const SPARE_ROWS = 1000;
/** The date formats that have a number instead of a code. */
const BUILT_IN_DATES: Record<string, string> = { 14: "dmy", 15: "dmy", 16: "dm", 17: "my", 22: "dmy" };
/** The end of a row whose last cell has a value. */
const FILLED_ROW = /[^>\s]<\/(?:v|t><\/is)><\/c><\/row>/g;
const DAY = 86_400_000;

export async function parseWorkbook(bytes: Uint8Array, limits: Limits): Promise<TableReply> {
  const archive = await openArchive(bytes, limits);
  if (!archive.main?.endsWith(".xml")) return { problem: "other-format" };
  const root = await archive.xml(archive.main);
  if (root.name !== "workbook") return { problem: "other-format" };
  const relations = await archive.relations(archive.main);
  const parts = descendants(root, "sheet").map(
    ({ attributes }) => relations.find(({ id }) => id === attributes.id)?.part ?? "",
  );
  await refuseLongSheets(bytes, parts, limits);
  const is1904 = /^(1|true)$/.test(childOf(root, "workbookPr")?.attributes.date1904 ?? "");
  const book: Workbook = { sharedString: () => undefined, styles: [], epoch: is1904 ? 24_107 : 25_569 };
  for (const { kind, part } of relations) {
    if (kind === "styles") book.styles = cellStyles(await archive.xml(part));
    if (kind === "sharedStrings") book.sharedString = await readSharedStrings(archive, part, stringOf);
  }

  const sheets: PackedSheet[] = [];
  let count = 0;
  for (const part of parts) {
    const [rows, merges] = [packer<Row>(), [] as Merge[]];
    let row = 0;
    const take = (element: Element): void => {
      // Row numbers must rise, or a row that repeats the header's number would be skipped as the header.
      row = Math.max(Number(element.attributes.r) || 0, row + 1);
      const cells = cellsOf(element, book);
      if (cells.length === 0) return;
      if (++count > limits.maxRows + SPARE_ROWS) throw new LimitPassed("maxRows");
      rows.add(
        { row, cells },
        cells.reduce((size, cell = "") => size + cell.length, 0),
      );
    };
    const merge = ({ attributes: { ref = "" } }: Element): void => {
      const [, letters, top, bottom] = /^([A-Z]{1,3})(\d+):[A-Z]+(\d+)$/.exec(ref) ?? [];
      if (letters && top !== bottom)
        merges.push({ column: columnNumber(letters) - 1, top: Number(top), bottom: Number(bottom) });
    };
    await archive.xml(part, new Map(Object.entries({ row: take, mergeCell: merge })));
    sheets.push({ rows: rows.finish(), merges });
  }
  return { sheets };
}

/** Counts rows without parsing them, which is many times faster. It may find too few, but never too many. */
async function refuseLongSheets(bytes: Uint8Array, parts: string[], limits: Limits): Promise<void> {
  // An archive of its own, so that these bytes do not count twice towards the limit on unpacking.
  const archive = await openArchive(bytes, limits);
  let count = 0;
  for (const part of parts) {
    for await (const chunk of archive.chunks(part)) {
      count += chunk.toString("latin1").match(FILLED_ROW)?.length ?? 0;
      if (count > limits.maxRows + SPARE_ROWS) throw new LimitPassed("maxRows");
    }
  }
}

/** `A` is 1. */
function columnNumber(letters: string): number {
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

function cellStyles(styles: Element): Workbook["styles"] {
  const fonts = childrenOf(childOf(styles, "fonts"), "font");
  const own = childrenOf(childOf(styles, "numFmts"), "numFmt");
  const codes = new Map(own.map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]));
  return childrenOf(childOf(styles, "cellXfs"), "xf").map(({ attributes: { numFmtId = "", fontId } }) => {
    const code = codes.get(numFmtId) ?? BUILT_IN_DATES[numFmtId] ?? "";
    const format = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|\\.|;.*/g, "");
    return { format, isStruck: isStruck(fonts[Number(fontId)]) };
  });
}

function cellsOf(row: Element, book: Workbook): Row["cells"] {
  const cells: Row["cells"] = [];
  let column = 0;
  for (const cell of childrenOf(row, "c")) {
    const letters = /^[A-Z]{1,3}/.exec(cell.attributes.r ?? "")?.[0];
    column = letters ? columnNumber(letters) : column + 1;
    const style = book.styles[Number(cell.attributes.s ?? 0)];
    const text = shownText(cellString(cell, style?.format ?? "", book), style?.isStruck ?? false);
    if (text.trim() !== "") cells[column - 1] = text;
  }
  return cells;
}

function cellString(cell: Element, format: string, book: Workbook): string {
  const { t: type = "n" } = cell.attributes;
  const value = childOf(cell, "v")?.text ?? "";
  if (type === "inlineStr") return stringOf(childOf(cell, "is") ?? cell);
  if (value === "" || type === "e") return "";
  if (type === "b") return String(value === "1");
  if (type === "n") return numberText(value, format, book.epoch);
  const text = type === "s" ? book.sharedString(Number(value)) : value;
  if (text === undefined) throw new Error("A shared string is missing.");
  return text;
}

function numberText(value: string, format: string, epoch: number): string {
  const number = Number(value);
  if (/[dy]/i.test(format) && !/standard/i.test(format) && number >= 0 && number < 2_958_466) {
    // A spreadsheet stores `03/2019` as the first of March, and only its format says that the day is made up.
    const shown = /d/i.test(format) ? "yyyy-mm-dd" : /m/i.test(format) ? "yyyy-mm" : "yyyy";
    return new Date(Math.round((number - epoch) * DAY)).toISOString().slice(0, shown.length);
  }
  // Excel keeps 15 digits and fills up with zeros. The exponent shows that such a number is rounded.
  const isExact = /^\d+$/.test(value) && /[1-9]/.test(value.slice(15));
  if (isExact) return value;
  if (Math.abs(number) >= 1e15) return number.toExponential().toUpperCase();
  const isPadded = /^0+$/.test(format) && Number.isInteger(number) && number >= 0;
  return String(number).padStart(isPadded ? format.length : 0, "0");
}
