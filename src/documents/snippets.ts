import type { TumordokuError } from "../errors.js";
import { type JsonLine, parseJsonLines } from "../files/json-lines.js";
import type { Limits } from "../files/limits.js";
import { refusal } from "../files/read-file.js";
import type { Problem } from "../wording/failures.js";
import { type Document, type Source, snippetContent } from "./document.js";
import { COLUMN_FLAGS, COLUMN_OPTIONS, type ColumnOptions } from "./tables/columns.js";

export function snippetDocument(source: Source, text: string): Document {
  return { source, load: async () => snippetContent(text) };
}

/** A placeholder for an unreadable file or row, so that it is reported in order and the batch goes on. */
export function failedDocument(source: Source, error: TumordokuError): Document {
  return { source, load: () => Promise.reject(error) };
}

export function jsonLinesDocuments(
  path: string,
  bytes: Uint8Array,
  options: ColumnOptions & { limits: Limits },
): Document[] {
  const lines = parseJsonLines(path, bytes, options.limits);
  if (lines.length === 0) throw refusal(path, "is empty. Export it again");
  for (const option of COLUMN_OPTIONS) {
    const key = options[option];
    if (key !== undefined && !lines.some((line) => fieldsOf(line).has(key.trim().toLowerCase()))) {
      throw refusal(path, `has no key "${key}". Correct ${COLUMN_FLAGS[option]}`);
    }
  }
  return lines.map((line) => rowDocument(path, line, options));
}

function rowDocument(path: string, line: JsonLine, options: ColumnOptions): Document {
  const { idColumn = "id", patientColumn = "patient", textColumn = "text" } = options;
  const fields = fieldsOf(line);
  const [id, patient, text] = [idColumn, patientColumn, textColumn].map((key) => fields.get(key.trim().toLowerCase()));
  const source = { id: identifier(id) ?? String(line.row), path, row: line.row, patient: identifier(patient) };
  const refuse = (problem: Problem, remedy: string): Document =>
    failedDocument(source, refusal(`Line ${line.row} of ${path}`, `${problem}. ${remedy}`));

  if ("problem" in line) return refuse(line.problem, "Write one JSON object on each line");
  if (typeof text !== "string")
    return refuse(`has no "${textColumn}"`, 'Write it as {"id": "1", "text": "…"} or name its key with --text-column');
  if (!isExact(id) || !isExact(patient)) {
    return refuse('has an "id" or "patient" that cannot be kept exactly', "Write it as a string in quotes");
  }
  return snippetDocument(source, text);
}

/** Database exports write column names in capitals. A key in lower case wins. */
function fieldsOf(line: JsonLine): Map<string, unknown> {
  const value = "value" in line ? line.value : null;
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return new Map([...entries.map(([key, field]): [string, unknown] => [key.trim().toLowerCase(), field]), ...entries]);
}

function identifier(value: unknown): string | null {
  if (typeof value === "number") return String(value);
  return typeof value === "string" ? value.trim() || null : null;
}

/** Rounding a long number could make two patients one. */
function isExact(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return value === undefined || value === null || typeof value === "string";
}
