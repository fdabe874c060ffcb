import type { Problem } from "../wording/failures.js";
import { decodeCharacters } from "./decode.js";
import { parseJson } from "./json-shape.js";
import { type Limits, limitsOf, pastLimit } from "./limits.js";

/** `row` is the line's number, from 1. A `problem` completes the sentence "Line 3 of FILE …". */
export type JsonLine = { row: number; value: unknown } | { row: number; problem: Problem };

/** Skips blank lines. Throws a `TumordokuError` when the file as a whole cannot be read. */
export function parseJsonLines(path: string, bytes: Uint8Array, limits: Limits = limitsOf()): JsonLine[] {
  const text = decodeCharacters(bytes, path);
  const lines: JsonLine[] = [];
  for (let [start, row] = [0, 1]; start < text.length; row++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const line = text.slice(start, end).trim();
    if (line !== "" && lines.push(parseLine(line, row)) > limits.maxRows) throw pastLimit(path, "maxRows", limits);
    start = end;
  }
  return lines;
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
