import type { Problem } from "../wording/failures.js";
import { decodeInPieces } from "./decode.js";
import { parseJson } from "./json-shape.js";
import { type Limits, limitsOf, pastLimit } from "./limits.js";

/** `row` is the line's number, from 1. A `problem` completes the sentence "Line 3 of FILE …". */
export type JsonLine = { row: number; value: unknown } | { row: number; problem: Problem };

/** Skips blank lines. Throws a `TumordokuError` when the file as a whole cannot be read. */
export function parseJsonLines(path: string, bytes: Uint8Array): JsonLine[] {
  return [...streamJsonLines(path, [bytes], limitsOf())];
}

/** The same for a file of any size, which is read anew for each pass. */
export function streamJsonLines(
  path: string,
  chunks: Iterable<Uint8Array>,
  limits: Limits,
  encoding?: string,
): Iterable<JsonLine> {
  const pieces = decodeInPieces(chunks, path, encoding);
  let count = 0;
  for (const _ of filledLines(pieces)) if (++count > limits.maxRows) throw pastLimit(path, "maxRows", limits);
  return {
    *[Symbol.iterator]() {
      for (const [line, row] of filledLines(pieces)) yield parseLine(line, row);
    },
  };
}

function* filledLines(pieces: Iterable<string>): Generator<[line: string, row: number]> {
  let [row, begun] = [1, ""];
  for (const piece of pieces) {
    const lines = piece.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    for (const line of lines) {
      if (line.trim() !== "") yield [line.trim(), row];
      row++;
    }
  }
  if (begun.trim() !== "") yield [begun.trim(), row];
}

function parseLine(line: string, row: number): JsonLine {
  const value = parseJson(line);
  if (value === undefined) return { row, problem: "is not valid JSON" };
  return repeatsKey(line) ? { row, problem: "has the same key twice" } : { row, value };
}

/** Two lines that damage has joined can still be valid JSON, and `JSON.parse` would keep only the second record. */
function repeatsKey(json: string): boolean {
  const keys = new Set<string>();
  let [depth, opening, string] = [0, -1, ""];
  for (const { 0: sign, index } of json.matchAll(/\\.|["{}[\]:]/g)) {
    if (sign === '"') [opening, string] = opening < 0 ? [index, ""] : [-1, json.slice(opening, index)];
    else if (opening >= 0) continue;
    else if (sign !== ":") depth += "{[".includes(sign) ? 1 : -1;
    else if (depth === 1 && keys.size === keys.add(string).size) return true;
  }
  return false;
}
