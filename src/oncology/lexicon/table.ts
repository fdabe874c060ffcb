import { readFileSync } from "node:fs";
import { packagePath } from "../../package.js";

export interface Row {
  /** File and line, for an error that a documentalist can act on. */
  where: string;
  cells: string[];
}

/** The rows of a word list in data/lexicon, without comments, blank lines and the header. */
export function readTable(name: string, folder = "data/lexicon"): Row[] {
  const file = `${folder}/${name}.tsv`;
  return readFileSync(packagePath(file), "utf8")
    .split(/\r?\n/)
    .map((line, index) => ({ where: `${file}:${index + 1}`, cells: line.split("\t").map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean) && !cells[0]?.startsWith("#"))
    .slice(1);
}

/** A cell's text. `-` stands for an empty cell. */
export function cell(row: Row, column: number): string {
  const text = row.cells[column] ?? "";
  return text === "-" ? "" : text;
}

export function list(row: Row, column: number): string[] {
  return cell(row, column)
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

export function isDoubtful(row: Row, column: number): boolean {
  return cell(row, column).endsWith("?");
}

export function choice<T extends string>(row: Row, column: number, allowed: readonly T[]): T {
  const found = allowed.find((value) => value === cell(row, column).replace(/\?$/, ""));
  if (found === undefined) {
    throw new Error(
      `${row.where}: column ${column + 1} is "${cell(row, column)}". Write one of: ${allowed.join(", ")}.`,
    );
  }
  return found;
}

export function code(row: Row, column: number): string {
  const text = cell(row, column);
  if (!/^([CD]\d\d(\.(\d\d?|\*))?\??)?$/.test(text)) {
    throw new Error(`${row.where}: column ${column + 1} is "${text}". Write an ICD-10 code such as C34.1.`);
  }
  return text;
}
