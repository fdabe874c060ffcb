// Spreadsheet libraries pad each row to the farthest cell and drop number formats, and with them an id's zeros.
import { LimitPassed } from "../child/serve.js";
import type { Limits } from "../limits.js";
import { openArchive } from "../office/archive.js";
import { childOf, childrenOf, descendants, type Element } from "../office/xml.js";
import type { Row, TableReply } from "./protocol.js";

interface Workbook {
  strings: string[];
  /** The number format of each cell style. */
  formats: string[];
  /** The days from the workbook's day 0 to 1970. */
  epoch: number;
}

/** Titles and headers do not count towards `maxRows`, which the parent checks exactly. */
const SPARE_ROWS = 1000;
const BUILT_IN_DATES = ["14", "15", "16", "17", "22"];
const DAY = 86_400_000;

export async function parseWorkbook(bytes: Uint8Array, limits: Limits): Promise<TableReply> {
  const archive = await openArchive(bytes, limits);
  if (!archive.main?.endsWith(".xml")) return { problem: "other-format" };
  const root = await archive.xml(archive.main);
  if (root.name !== "workbook") return { problem: "other-format" };
  const relations = await archive.relations(archive.main);
  const is1904 = /^(1|true)$/.test(childOf(root, "workbookPr")?.attributes.date1904 ?? "");
  const book: Workbook = { strings: [], formats: [], epoch: is1904 ? 24_107 : 25_569 };
  for (const { kind, part } of relations) {
    if (kind === "styles") book.formats = numberFormats(await archive.xml(part));
    if (kind === "sharedStrings") await archive.xml(part, new Map([["si", (si) => book.strings.push(stringOf(si))]]));
  }

  const sheets: Row[][] = [];
  let count = 0;
  for (const { attributes } of descendants(root, "sheet")) {
    const rows: Row[] = [];
    let row = 0;
    const take = (element: Element): void => {
      // Row numbers must rise, or a row that repeats the header's number would be skipped as the header.
      row = Math.max(Number(element.attributes.r) || 0, row + 1);
      const cells = cellsOf(element, book);
      if (cells.length === 0) return;
      if (++count > limits.maxRows + SPARE_ROWS) throw new LimitPassed("maxRows");
      rows.push({ row, cells });
    };
    await archive.xml(relations.find(({ id }) => id === attributes.id)?.part ?? "", new Map([["row", take]]));
    sheets.push(rows);
  }
  return { sheets };
}

function numberFormats(styles: Element): string[] {
  const own = childrenOf(childOf(styles, "numFmts"), "numFmt");
  const codes = new Map(own.map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]));
  return childrenOf(childOf(styles, "cellXfs"), "xf").map(({ attributes: { numFmtId = "" } }) => {
    const code = codes.get(numFmtId) ?? (BUILT_IN_DATES.includes(numFmtId) ? "d" : "");
    return code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|\\.|;.*/g, "");
  });
}

function cellsOf(row: Element, book: Workbook): Row["cells"] {
  const cells: Row["cells"] = [];
  let column = 0;
  for (const cell of childrenOf(row, "c")) {
    const letters = /^[A-Z]{1,3}/.exec(cell.attributes.r ?? "")?.[0];
    column = letters ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) : column + 1;
    const text = cellText(cell, book);
    if (text.trim() !== "") cells[column - 1] = text;
  }
  return cells;
}

function cellText(cell: Element, book: Workbook): string {
  const { t: type = "n", s: style = 0 } = cell.attributes;
  const value = childOf(cell, "v")?.text ?? "";
  if (type === "inlineStr") return stringOf(childOf(cell, "is") ?? cell);
  if (value === "" || type === "e") return "";
  if (type === "b") return String(value === "1");
  if (type === "n") return numberText(value, book.formats[Number(style)] ?? "", book.epoch);
  const text = type === "s" ? book.strings[Number(value)] : unescaped(value);
  if (text === undefined) throw new Error("A shared string is missing.");
  return text;
}

function numberText(value: string, format: string, epoch: number): string {
  const number = Number(value);
  if (/[dy]/i.test(format) && !/standard/i.test(format) && number >= 0 && number < 2_958_466) {
    return new Date(Math.round((number - epoch) * DAY)).toISOString().slice(0, 10);
  }
  // Excel keeps 15 digits and fills up with zeros. The exponent shows that such a number is rounded.
  const isExact = /^\d+$/.test(value) && /[1-9]/.test(value.slice(15));
  if (isExact) return value;
  if (Math.abs(number) >= 1e15) return number.toExponential().toUpperCase();
  const isPadded = /^0+$/.test(format) && Number.isInteger(number) && number >= 0;
  return String(number).padStart(isPadded ? format.length : 0, "0");
}

/** Plain or rich text, without its phonetic guide. */
function stringOf(item: Element): string {
  const parts = [item, ...childrenOf(item, "r")].map((run) => childOf(run, "t")?.text ?? "");
  return unescaped(parts.join(""));
}

function unescaped(text: string): string {
  return text
    .replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, "\n");
}
