// Scores a user's own fields against the `fields` of annotated documents and of their tumors.
import { UsageError } from "../errors.js";
import { areAlike, type OwnField, type OwnValue, toOwnValue } from "../fields/own/definition.js";
import type { OwnReading } from "../fields/own/reading.js";
import { RETRY } from "../files/read-file.js";
import type { AnnotatedDocument } from "./annotations.js";
import type { Judged } from "./judgement.js";
import { clusterOf, estimate, type Share } from "./statistics.js";

/** `missed`: null where the text says. `invented`: a value where it does not. `unanswered`: neither null nor a value. */
export const FIELD_ERRORS = ["missed", "invented", "wrong", "unanswered"] as const;
type FieldError = (typeof FIELD_ERRORS)[number];

export interface FieldScores {
  /** Of all labels, "not said" included. */
  right: Share;
  /** Of the labels with a value. */
  stated: Share;
  /** Of the labels that are null. */
  silent: Share;
  flagged: Share;
  unflaggedRight: Share;
  errors: { id: string; error: FieldError; label: OwnValue | null; value?: OwnValue | null | undefined }[];
}

export interface JudgedField {
  /** The document's position. */
  index: number;
  label: OwnValue | null;
  reading: OwnReading | undefined;
  error: FieldError | null;
}

const FORMS = { number: "a number", date: 'a date such as "2019-03"', quote: "words of the text" };
const MOST_SHOWN = 10;

/** Refuses a label that is no value of its field, since it could never be met. Gives the fields without any label. */
export function checkFieldLabels(fields: OwnField[], documents: AnnotatedDocument[]): OwnField[] {
  const labelled = new Set<OwnField>();
  const problems = documents.flatMap(({ source, annotation }) =>
    [annotation, ...annotation.tumors].flatMap((subject) =>
      fields.flatMap((field) => {
        const [label, row] = [subject.fields?.[field.key], `row ${source.row}: fields.${field.key}`];
        if (label === undefined) return [];
        labelled.add(field);
        if ((subject === annotation) !== (field.of === "patient"))
          return `${row} is a ${field.of}'s field, so it belongs ${field.of === "tumor" ? "into a tumor of" : "beside"} label`;
        const form = field.kind === "choice" ? `one of ${field.choices?.join(", ")}` : FORMS[field.kind];
        return label === null || toOwnValue(field, label) !== undefined ? [] : `${row} must be ${form}, or null`;
      }),
    ),
  );
  if (problems.length === 0) return fields.filter((field) => !labelled.has(field));
  const shown = problems.slice(0, MOST_SHOWN).join("\n  ");
  throw new UsageError(`${documents[0]?.source.path} has labels that fit no field. Correct them, ${RETRY}\n  ${shown}`);
}

/** One for each label. A tumor's counts only where its code was found, or where the whole document failed. */
export function judgeField(field: OwnField, judged: Judged[]): JudgedField[] {
  return judged.flatMap(({ result, annotation }, index) => {
    const left = [...result.tumors];
    const pairs =
      field.of === "patient"
        ? [{ labels: annotation.fields, read: result.fields }]
        : annotation.tumors.flatMap(({ icd10, details, fields: labels }) => {
            const alike = left.filter((tumor) => tumor.icd10 === icd10);
            const tumor = alike.find(({ side }) => side === details.side) ?? alike[0];
            if (tumor) left.splice(left.indexOf(tumor), 1);
            return tumor || result.status === "failed" ? { labels, read: tumor?.fields } : [];
          });
    return pairs.flatMap(({ labels, read }) => {
      const [given, reading] = [labels?.[field.key], read?.[field.key]];
      const label = toOwnValue(field, given) ?? null;
      return given === undefined ? [] : { index, label, reading, error: errorOf(field, label, reading?.value) };
    });
  });
}

function errorOf(field: OwnField, label: OwnValue | null, value: OwnValue | null | undefined): FieldError | null {
  if (value === undefined) return "unanswered";
  if (value === label) return null;
  if (value === null || label === null) return value === null ? "missed" : "invented";
  return field.kind === "quote" && areAlike(field, label, value) ? null : "wrong";
}

/** By key. */
export function scoreFields(fields: OwnField[], judged: Judged[]): Record<string, FieldScores> {
  const share = (among: JudgedField[], counts: (one: JudgedField) => boolean): Share =>
    estimate(
      among.map((one) => ({
        cluster: clusterOf(judged[one.index]?.result.patient ?? null, one.index),
        ...{ count: Number(counts(one)), of: 1 },
      })),
    );
  const isFlagged = ({ reading }: JudgedField): boolean => reading?.needsReview !== false;
  const scoresOf = (all: JudgedField[]): FieldScores => {
    const right = (among: (one: JudgedField) => boolean): Share => share(all.filter(among), ({ error }) => !error);
    return {
      right: right(() => true),
      stated: right(({ label }) => label !== null),
      silent: right(({ label }) => label === null),
      flagged: share(all, isFlagged),
      unflaggedRight: right((one) => !isFlagged(one)),
      errors: all.flatMap(({ index, error, label, reading }) =>
        error ? { id: judged[index]?.result.id ?? "", error, label, value: reading?.value } : [],
      ),
    };
  };
  return Object.fromEntries(fields.map((field) => [field.key, scoresOf(judgeField(field, judged))]));
}
