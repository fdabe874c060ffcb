import type { ErrorObject } from "ajv";
import type { Source } from "../documents/document.js";
import { TumordokuError } from "../errors.js";
import {
  type AnnotatedPath,
  type AnnotatedTumor,
  type Annotation,
  type OwnLabels,
  SCORED,
  type ScoredKey,
} from "../fields/annotation.js";
import { toIcd10 } from "../fields/comorbidity.js";
import { byKey } from "../fields/values.js";
import { list, object, STRING, shape, TEXT } from "../files/json-shape.js";
import { isCategory } from "../oncology/icd10.js";
import { isPartialDate } from "../text/partial-date.js";
import { EVENT_ROW, type EventRow, toAnnotatedEvent } from "./annotated-events.js";
import { PATH_ROW } from "./annotated-path.js";
import { readAnnotationRecords } from "./annotation-files.js";

export interface AnnotatedDocument {
  source: Source;
  text: string;
  annotation: Annotation;
}

type Label = { diagnosis: string; date: string | number; fields?: OwnLabels | null } & Partial<
  Record<ScoredKey | "quote", string | null>
>;

interface Row {
  id?: string | number | null;
  patient?: string | number | null;
  text: string;
  label: Label[];
  optional?: string[] | null;
  fields?: OwnLabels | null;
  events?: EventRow[] | null;
  registry?: Label[] | null;
  steps?: AnnotatedPath | null;
  comorbidities?: string[] | null;
}

const ID = { type: ["string", "number", "null"] };
const OWN = { type: ["object", "null"], additionalProperties: { type: ["string", "number", "null"] } };
const LABEL = object(
  { diagnosis: STRING, date: { type: ["string", "integer"] } },
  { ...byKey(["quote", ...SCORED], () => TEXT), fields: OWN },
);
const listOrNull = (item: object): object => ({ ...list(item), type: ["array", "null"] });
const isRow = shape<Row>(
  object(
    { text: STRING, label: list(LABEL) },
    {
      id: ID,
      patient: ID,
      optional: listOrNull(STRING),
      events: listOrNull(EVENT_ROW),
      registry: listOrNull(LABEL),
      steps: PATH_ROW,
      comorbidities: listOrNull(STRING),
      fields: OWN,
    },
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
  const tumors = toEach("label", row.label, toTumor);
  if (typeof tumors === "string") return tumors;
  const registry = row.registry && toEach("registry", row.registry, toTumor);
  if (typeof registry === "string") return registry;
  const events =
    row.events && toEach("events", row.events, (one) => toAnnotatedEvent(one, category(one.diagnosis ?? "")));
  if (typeof events === "string") return events;
  const optional = (row.optional ?? []).map(category);
  if (!optional.every((code) => code !== null))
    return "optional holds something that is no ICD-10 code from C00 to D48";
  const comorbidities = row.comorbidities?.map(toIcd10);
  if (comorbidities && !comorbidities.every((code) => code !== null))
    return 'comorbidities holds something that is no ICD-10 code, such as "I10" or "E11.90"';
  const id = String(row.id ?? "").trim() || String(index);
  const patient = String(row.patient ?? "").trim() || null;
  const annotation = {
    tumors,
    optional,
    ...(events && { events }),
    ...(registry && { registry }),
    ...(row.steps && { path: row.steps }),
    ...(comorbidities && { comorbidities }),
    ...(row.fields && { fields: row.fields }),
  };
  return { source: { id, ...origin, patient }, text: row.text, annotation };
}

/** All the items, or what is wrong with the first that is invalid. */
function toEach<Written, Item extends object>(
  name: string,
  items: Written[],
  read: (item: Written) => Item | string,
): Item[] | string {
  const all = items.map(read);
  const position = all.findIndex((item) => typeof item === "string");
  return position < 0 ? (all as Item[]) : `${name}.${position}.${all[position]}`;
}

function toTumor(label: Label): AnnotatedTumor | string {
  const icd10 = category(label.diagnosis);
  const date = String(label.date).trim();
  if (!icd10) return 'diagnosis is no ICD-10 code from C00 to D48, such as "C61"';
  if (date !== "0" && !isPartialDate(date))
    return 'date must be a date such as "2019", "2019-03" or "2019-03-12", or "0" for none';
  const details = Object.fromEntries(SCORED.flatMap((key) => (label[key] ? [[key, label[key]]] : [])));
  return {
    icd10,
    firstDiagnosis: date === "0" ? null : date,
    quote: label.quote ?? null,
    details,
    ...(label.fields && { fields: label.fields }),
  };
}

function category(code: string): string | null {
  const three = /^([CD]\d\d)(\.\d\d?)?$/.exec(code.trim().toUpperCase())?.[1];
  return three && isCategory(three) ? three : null;
}

function describe(error: ErrorObject | undefined): string {
  return `${error?.instancePath.slice(1).replaceAll("/", ".") || "the row"} ${error?.message}`;
}
