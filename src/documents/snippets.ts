import { TumordokuError } from "../errors.js";
import type { Document, Source } from "./document.js";
import { type JsonLine, readJsonLines } from "./json-lines.js";
import { RETRY } from "./read-file.js";

export function snippetDocument(source: Source, text: string): Document {
  return { source, load: async () => ({ format: "snippet", bytes: new TextEncoder().encode(text) }) };
}

/** Stands in for what cannot be had, so that it is reported in its place and the batch goes on. */
export function failedDocument(source: Source, error: TumordokuError): Document {
  return { source, load: () => Promise.reject(error) };
}

export async function jsonLinesDocuments(path: string): Promise<Document[]> {
  const lines = await readJsonLines(path);
  if (lines.length === 0) throw new TumordokuError(`${path} is empty. Export it again, ${RETRY}`);
  return lines.map((line) => rowDocument(path, line));
}

function rowDocument(path: string, line: JsonLine): Document {
  const fields = fieldsOf("value" in line ? line.value : null);
  const [id, patient, text] = [fields.get("id"), fields.get("patient"), fields.get("text")];
  const source = { id: identifier(id) ?? String(line.row), path, row: line.row, patient: identifier(patient) };
  const refuse = (problem: string, remedy: string): Document =>
    failedDocument(source, new TumordokuError(`Line ${line.row} of ${path} ${problem}. ${remedy}, ${RETRY}`));

  if ("problem" in line) return refuse(line.problem, "Write one JSON object on each line");
  if (typeof text !== "string") return refuse('has no "text"', 'Write it as {"id": "1", "text": "…"}');
  if (!isExact(id) || !isExact(patient)) {
    return refuse('has an "id" or "patient" that cannot be kept exactly', "Write it as a string in quotes");
  }
  return snippetDocument(source, text);
}

/** Database exports write column names in capitals. A key in lower case wins. */
function fieldsOf(value: unknown): Map<string, unknown> {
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
