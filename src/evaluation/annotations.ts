import type { ErrorObject } from "ajv";
import type { Source } from "../documents/document.js";
import { TumordokuError } from "../errors.js";
import { type AnnotatedTumor, type Annotation, SCORED, type ScoredKey } from "../fields/annotation.js";
import { byKey } from "../fields/values.js";
import { list, object, STRING, shape, TEXT } from "../files/json-shape.js";
import { isCategory } from "../oncology/icd10.js";
import { isPartialDate } from "../text/partial-date.js";
import { readAnnotationRecords } from "./annotation-files.js";

export interface AnnotatedDocument {
  source: Source;
  text: string;
  annotation: Annotation;
}

interface Row {
  id?: string | number | null;
  patient?: string | number | null;
  text: string;
  label: ({ diagnosis: string; date: string | number } & Partial<Record<ScoredKey | "quote", string | null>>)[];
  optional?: string[] | null;
}

const ID = { type: ["string", "number", "null"] };
const LABEL = object(
  { diagnosis: STRING, date: { type: ["string", "integer"] } },
  byKey(["quote", ...SCORED], () => TEXT),
);
const isRow = shape<Row>(
  object(
    { text: STRING, label: list(LABEL) },
    { id: ID, patient: ID, optional: { ...list(STRING), type: ["array", "null"] } },
  ),
);

const MOST_PROBLEMS_SHOWN = 10;

/** Refuses the whole file if a row is invalid: a score over a part of it would mislead. */
export async function readAnnotations(path: string): Promise<AnnotatedDocument[]> {
  const records = await readAnnotationRecords(path);
  const documents: AnnotatedDocument[] = [];
  const problems: string[] = [];
  for (const [index, line] of records.entries()) {
    const parsed = "problem" in line ? line.problem : toDocument(line.value, { path, row: line.row }, index);
    if (typeof parsed === "string") problems.push(`row ${line.row}: ${parsed}`);
    else documents.push(parsed);
  }
  if (problems.length > 0) {
    const more = problems.length > MOST_PROBLEMS_SHOWN ? [`and ${problems.length - MOST_PROBLEMS_SHOWN} more`] : [];
    const list = [...problems.slice(0, MOST_PROBLEMS_SHOWN), ...more].join("\n  ");
    throw new TumordokuError(
      `${path} has invalid annotations. Correct them, then run the same command again.\n  ${list}`,
    );
  }
  if (documents.length === 0) throw new TumordokuError(`${path} holds no annotated document. Name another file.`);
  return documents;
}

/** The document, or what is wrong with the row. Without an id, its index is its id, as in the study. */
function toDocument(row: unknown, origin: Pick<Source, "path" | "row">, index: number): AnnotatedDocument | string {
  if (!isRow(row)) return describe(isRow.errors?.[0]);
  const tumors: AnnotatedTumor[] = [];
  for (const [position, label] of row.label.entries()) {
    const icd10 = category(label.diagnosis);
    const date = String(label.date).trim();
    if (!icd10) return `label.${position}.diagnosis is no ICD-10 code from C00 to D48, such as "C61"`;
    if (date !== "0" && !isPartialDate(date)) {
      return `label.${position}.date must be a date such as "2019", "2019-03" or "2019-03-12", or "0" for none`;
    }
    const details = Object.fromEntries(SCORED.flatMap((key) => (label[key] ? [[key, label[key]]] : [])));
    tumors.push({ icd10, firstDiagnosis: date === "0" ? null : date, quote: label.quote ?? null, details });
  }
  const optional = (row.optional ?? []).map(category);
  if (!optional.every((code) => code !== null))
    return "optional holds something that is no ICD-10 code from C00 to D48";
  const id = String(row.id ?? "").trim() || String(index);
  const patient = String(row.patient ?? "").trim() || null;
  return { source: { id, ...origin, patient }, text: row.text, annotation: { tumors, optional } };
}

function category(code: string): string | null {
  const three = /^([CD]\d\d)(\.\d\d?)?$/.exec(code.trim().toUpperCase())?.[1];
  return three && isCategory(three) ? three : null;
}

function describe(error: ErrorObject | undefined): string {
  return `${error?.instancePath.slice(1).replaceAll("/", ".") || "the row"} ${error?.message}`;
}
