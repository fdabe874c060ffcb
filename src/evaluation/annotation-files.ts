import { extname } from "node:path";
import JSON5 from "json5";
import { TumordokuError } from "../errors.js";
import { decodeCharacters } from "../files/decode.js";
import { parseJsonLines } from "../files/json-lines.js";
import { parseJson } from "../files/json-shape.js";
import { readBytes, refusal } from "../files/read-file.js";
import { readParquet, readTable } from "../files/tables/read-table.js";

type AnnotationRecord = { row: number; value: unknown } | { row: number; problem: string };

const READERS: Record<string, (path: string) => Promise<AnnotationRecord[]>> = {
  ".jsonl": readJsonLines,
  ".ndjson": readJsonLines,
  ".json": readJson,
  ".parquet": async (path) => numbered(await readParquet(path)),
  ".csv": readCells,
  ".tsv": readCells,
  ".xlsx": readCells,
};

export function isAnnotationFile(path: string): boolean {
  return extname(path).toLowerCase() in READERS;
}

/** The rows of an annotation file in one shape, whatever its format, and not yet checked. */
export async function readAnnotationRecords(path: string): Promise<AnnotationRecord[]> {
  const read = READERS[extname(path).toLowerCase()];
  if (!read) {
    throw new TumordokuError(`${path} is no format for annotations. Name a ${Object.keys(READERS).join(", ")} file.`);
  }
  return (await read(path)).map((line) =>
    "value" in line ? { row: line.row, value: toPlainRecord(line.value) } : line,
  );
}

function numbered(values: unknown[]): AnnotationRecord[] {
  return values.map((value, index) => ({ row: index + 1, value }));
}

/** An array, or JSON Lines under this name, as Hugging Face's `to_json` writes it. */
async function readJson(path: string): Promise<AnnotationRecord[]> {
  const text = decodeCharacters(await readBytes(path), path);
  if (!text.trimStart().startsWith("[")) return readJsonLines(path);
  const values = parseJson(text);
  if (Array.isArray(values)) return numbered(values);
  throw refusal(path, "is not valid JSON. Correct it");
}

async function readCells(path: string): Promise<AnnotationRecord[]> {
  return (await readTable(path, ["text", "label"])).map(({ row, cells }) => {
    const label = parseList(cells.label ?? "");
    const optional = codesIn(cells.optional);
    const comorbidities = cells.comorbidities?.trim() ? codesIn(cells.comorbidities) : null;
    // An empty cell may be a row that nobody has annotated yet.
    if (label === undefined)
      return { row, problem: 'label must be a list such as [{"diagnosis": "C61", "date": "0"}], or []' };
    // A cell that is no list stays a text, which the row's check then names.
    const [events, registry, steps, fields] = [cells.events, cells.registry, cells.steps, cells.fields].map((cell) =>
      cell?.trim() ? (parseList(cell) ?? cell) : null,
    );
    return { row, value: { ...cells, label, optional, comorbidities, events, registry, steps, fields } };
  });
}

const codesIn = (cell = ""): string[] => cell.match(/[^\s,;[\]"']+/g) ?? [];

/** JSON, or a list as pandas and NumPy print it: single quotes, and no commas between its items. */
function parseList(cell: string): unknown {
  try {
    return JSON5.parse(
      cell
        .replace(/[“”„]/g, '"')
        .replace(/\}\s*\{/g, "},{")
        .replace(/array\((\[[^\]]*\])[^)]*\)/g, "$1")
        .replace(/: None\b/g, ": null"),
    );
  } catch {
    return undefined;
  }
}

/** Parquet's 64-bit ids become text, and Hugging Face's dictionary of lists becomes a list of labels. */
function toPlainRecord(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const record = Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.toLowerCase(), typeof item === "bigint" ? String(item) : item]),
  );
  const label = typeof record.label === "string" ? parseList(record.label) : record.label;
  if (!isRecord(label) || !Array.isArray(label.diagnosis)) return label === undefined ? record : { ...record, label };
  const labelAt = (index: number): unknown =>
    Object.fromEntries(Object.entries(label).map(([key, list]) => [key, Array.isArray(list) ? list[index] : list]));
  return { ...record, label: label.diagnosis.map((_code, index) => labelAt(index)) };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

async function readJsonLines(path: string): Promise<AnnotationRecord[]> {
  return parseJsonLines(path, await readBytes(path));
}
