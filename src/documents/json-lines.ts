import { decodeCharacters } from "./decode.js";
import { readBytes } from "./read-file.js";

/** `row` is the line's number, from 1. A `problem` completes the sentence "Line 3 of FILE …". */
export type JsonLine = { row: number; value: unknown } | { row: number; problem: string };

/** Skips blank lines. Rejects with a `TumordokuError` when the file as a whole cannot be read. */
export async function readJsonLines(path: string): Promise<JsonLine[]> {
  return decodeCharacters(await readBytes(path), path)
    .split("\n")
    .flatMap((line, index) => (line.trim() === "" ? [] : [parseLine(line.trim(), index + 1)]));
}

function parseLine(line: string, row: number): JsonLine {
  try {
    return { row, value: JSON.parse(line) };
  } catch {
    // The parser's own message quotes the line, which is patient text.
    return { row, problem: "is not valid JSON" };
  }
}
