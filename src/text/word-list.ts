import { readFileSync } from "node:fs";

export interface Row {
  /** File and line, for an error that a documentalist can act on. */
  where: string;
  cells: string[];
}

/** `file` is a path from the package's root, such as `data/cues/events.tsv`. */
export function readDataFile(file: string): string {
  return readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
}

/** The rows of a word list under `data/`, without comments, blank lines and the header. */
export function readTable(name: string): Row[] {
  const file = `data/${name}.tsv`;
  return readDataFile(file)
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
