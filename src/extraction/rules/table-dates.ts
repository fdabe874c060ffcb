import { rolesOf } from "../../text/cues.js";
import type { Token } from "../../text/tokens.js";
import type { Letter, TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { sightingsIn, tokensAfter, tokensBefore } from "./neighbours.js";
import { type Owner, own } from "./owner.js";

const CELL_BORDER = / {0,30}[|\t][ \t]*| {3,}/;
/** In characters: how far above a row its table's heading may stand. */
const MAX_TABLE = 1500;

/** For a date in a column headed `Erstdiagnose`: the tumor of its row, or null if the row names none. */
export function columnOwner(letter: Letter, date: TokenPosition): Owner | null | "unmarked" {
  const { start } = date.sentence.tokens[date.at] as Token;
  const rows = letter.reading.text.slice(Math.max(0, start - MAX_TABLE), start);
  const rowStart = rows.lastIndexOf("\n") + 1;
  const column = cellsOf(rows.slice(rowStart)).length - 1;
  if (column < 1) return "unmarked";
  const above = rows.slice(0, rowStart).trimEnd().split("\n");
  const table = above.slice(above.findLastIndex((row) => !CELL_BORDER.test(row.trimStart())) + 1).map(cellsOf);
  const heading = table.find((cells) => cells.length > column && !/\d{4}|\d\/\d/.test(cells.join()))?.[column] ?? "";
  if (!heading.split(/\P{L}+/u).some((word) => rolesOf(word).has("first-diagnosis"))) return "unmarked";
  const row = [...tokensBefore(date), ...tokensAfter(date)].filter(
    (token) => token.start >= start - rows.length + rowStart,
  );
  return own(sightingsIn(letter, row).find(isNamedTumor), "marked");
}

function cellsOf(row: string): string[] {
  return row.trimStart().split(CELL_BORDER);
}
