import type { FileBytes } from "../../files/file-bytes.js";
import { type JsonLine, streamJsonLines } from "../../files/json-lines.js";
import { refusal } from "../../files/read-file.js";
import { toName } from "../../files/tables/sheets.js";
import type { Problem } from "../../wording/failures.js";
import type { Document, HeadedCell } from "../document.js";
import { failedDocument, snippetDocument } from "../snippets.js";
import { type ColumnOptions, namedFor, ROLES, type Role } from "./column-options.js";
import { CERTAINTY, FIRST_DIAGNOSIS, headerWord, headsText } from "./column-words.js";
import { streamed } from "./streamed.js";
import type { TableOptions } from "./table-documents.js";

const USUAL_KEYS: Record<Role, string[]> = {
  text: ["text"],
  id: ["id"],
  patient: ["patient"],
  date: [],
  certainty: [],
};
/** Lines with keys of their own, such as a date for each, must not fill the memory. */
const MOST_KEYS = 1000;

/** One document a line. Rejects with a `TumordokuError` when the file as a whole cannot be read. */
export async function jsonLinesDocuments(path: string, file: FileBytes, options: TableOptions): Promise<Document[]> {
  const lines = streamJsonLines(path, await file.chunks(), options.limits, options.encoding);
  const used = ROLES.flatMap((role) => keysFor(role, options)).map((key) => toName(key));
  const keys = new Set<string>();
  const documents = await streamed(function* () {
    for (const line of lines) {
      const fields = fieldsOf(line);
      for (const key of fields.keys()) if (keys.size < MOST_KEYS || used.includes(toName(key))) keys.add(toName(key));
      yield rowDocument(path, line, fields, options);
    }
  });
  if (documents.length === 0) throw refusal(path, "is empty. Export it again");
  for (const role of ROLES) {
    const missing = namedFor(role, options)?.find((key) => !keys.has(toName(key)));
    if (missing !== undefined) throw refusal(path, `has no key "${missing}". Correct --${role}-column`);
  }
  // Such a key may hold an annotation, so only the user can say that it is to be read.
  for (const key of keys) {
    const role = used.includes(key) ? undefined : roleOf(key);
    if (role) options.onNote?.(`${path} is read without its key "${key}". Name it with --${role}-column to read it.`);
  }
  return documents;
}

function keysFor(role: Role, options: ColumnOptions): string[] {
  return namedFor(role, options) ?? USUAL_KEYS[role];
}

function roleOf(key: string): Role | undefined {
  if (FIRST_DIAGNOSIS.some((words) => words.test(headerWord(key)))) return "date";
  return CERTAINTY.test(headerWord(key)) ? "certainty" : headsText(key) ? "text" : undefined;
}

function rowDocument(path: string, line: JsonLine, fields: Map<string, unknown>, options: ColumnOptions): Document {
  const value = (key: string | undefined): unknown => key && fields.get(key.trim().toLowerCase());
  const [textKey = "text", ...furtherKeys] = keysFor("text", options);
  const [id, patient] = [value(keysFor("id", options)[0]), value(keysFor("patient", options)[0])];
  const text = value(textKey);
  const source = { id: identifier(id) ?? String(line.row), path, row: line.row, patient: identifier(patient) };
  const refuse = (problem: Problem, remedy: string): Document =>
    failedDocument(source, refusal(`Line ${line.row} of ${path}`, `${problem}. ${remedy}`));

  if ("problem" in line) return refuse(line.problem, "Write one JSON object on each line");
  if (typeof text !== "string")
    return refuse(`has no "${textKey}"`, 'Write it as {"id": "1", "text": "…"} or name its key with --text-column');
  if (!isExact(id) || !isExact(patient)) {
    return refuse('has an "id" or "patient" that cannot be kept exactly', "Write it as a string in quotes");
  }
  const headed = (heading: string): HeadedCell => {
    const field = value(heading) ?? "";
    return { heading, text: typeof field === "string" ? field.trim() : JSON.stringify(field) };
  };
  const [[date], [certainty]] = [keysFor("date", options).map(headed), keysFor("certainty", options).map(headed)];
  return snippetDocument(source, text, { texts: furtherKeys.map(headed), date, certainty });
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
