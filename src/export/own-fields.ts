// Own fields as people have left them, in the shape of the machine's, and their columns.
import type { Case } from "../cases/case.js";
import type { Signature, Verdict } from "../cases/decision.js";
import { type CaseField, evidenceIn, needsLook, valueIn, verdictOn } from "../cases/own/case-field.js";
import type { PatientField } from "../cases/own/merge.js";
import type { Patient } from "../cases/patient.js";
import type { OwnField, OwnValue } from "../fields/own/definition.js";
import type { OwnReading } from "../fields/own/reading.js";
import { pick } from "../fields/values.js";
import { VERDICTS_IN_GERMAN } from "../wording/decisions.js";
import { FIELD_REASONS_IN_GERMAN, NOT_SAID, NOT_TOLD } from "../wording/own-fields.js";
import type { Cell, Tabulated } from "./columns.js";

export interface ReviewedField extends Omit<OwnReading, "definition"> {
  decision: (Signature & { verdict: Verdict }) | null;
  /** By patient: each value that the letters state. */
  stated?: { value: OwnValue; documents: string[] }[];
}

/** `fields` is undefined where there are none, which takes the machine's out of a result that it is spread over. */
export interface WithFields {
  fields?: Record<string, ReviewedField> | undefined;
}

function keyed<One extends { field: OwnField }>(all: One[], reviewed: (one: One) => ReviewedField): WithFields {
  return { fields: all.length > 0 ? Object.fromEntries(all.map((one) => [one.field.key, reviewed(one)])) : undefined };
}

function inLetter(one: CaseField): ReviewedField {
  const { field, machine, decision } = one;
  const verdict = verdictOn(one);
  const reasons = decision
    ? one.isOutdated
      ? ["field-conflict" as const]
      : []
    : (machine?.reasons ?? ["field-unread"]);
  return {
    ...{ label: field.label, value: valueIn(one), unit: field.unit, evidence: evidenceIn(one) },
    ...(!decision && machine?.others && { others: machine.others }),
    ...{ confidence: (!decision && machine?.confidence) || null, needsReview: reasons.length > 0, reasons },
    decision: decision && verdict && { verdict, ...pick(decision, ["by", "at"]) },
  };
}

/** Those of one tumor, or with null those of the patient. */
export function fieldsOfLetter({ fields }: Case, mention: number | null): WithFields {
  return keyed(
    fields.filter((one) => one.mention === mention),
    inLetter,
  );
}

function acrossLetters({ field, value, options, sources, ruling, reasons }: PatientField): ReviewedField {
  const agreeing = sources.filter((source) => value !== undefined && valueIn(source) === value);
  const lead = agreeing.find((one) => one.decision) ?? agreeing.find((one) => !needsLook(one)) ?? agreeing[0];
  const own = lead && inLetter(lead);
  // That no letter says is decided only once each of them is.
  const isDecided = value !== null || agreeing.every(({ decision }) => decision);
  return {
    ...{ label: field.label, value, unit: field.unit, evidence: own?.evidence ?? null },
    ...{ confidence: (!ruling && own?.confidence) || null, needsReview: reasons.length > 0, reasons },
    decision: ruling ? { verdict: "corrected", ...pick(ruling, ["by", "at"]) } : (isDecided && own?.decision) || null,
    stated: options.map((one) => ({ value: one.value, documents: one.sources.map((source) => source.case.name) })),
  };
}

export function fieldsOfPatient({ fields }: Patient, tumorId: string | null): WithFields {
  return keyed(
    fields.filter((one) => one.tumorId === tumorId),
    acrossLetters,
  );
}

/** For `--changed`. A field counts only once it is read or decided, so that defining one changes nothing. */
export function essenceOfFields({ fields = {} }: WithFields): Record<string, unknown> {
  const told = Object.entries(fields).filter(([, { value, stated }]) => value !== undefined || stated?.length);
  const essence = told.map(([key, one]) => [key, [one.value, one.unit, one.decision?.verdict, one.needsReview]]);
  return essence.length > 0 ? { fields: Object.fromEntries(essence) } : {};
}

/** The decided values, as an annotation gives them. */
export function annotatedFields({ fields }: Case, mention: number | null): { fields?: object } {
  const decided = fields.flatMap((one) => (one.mention === mention && one.decision) || []);
  return decided.length > 0 ? { fields: Object.fromEntries(decided.map(({ key, value }) => [key, value])) } : {};
}

export type Tabled = Pick<OwnField, "key" | "label" | "unit" | "of">;

/** The fields that any of these results has. */
export function fieldsIn(results: Tabulated[]): Tabled[] {
  const named = (of: Tabled["of"], { fields = {} }: Pick<Tabulated, "fields">): [string, Tabled][] =>
    Object.entries(fields).map(([key, { label, unit }]) => [key, { key, label, unit, of }]);
  const all = results.flatMap((one) => [...named("patient", one), ...one.tumors.flatMap((it) => named("tumor", it))]);
  return [...new Map(all).values()];
}

export type TabledValue = OwnReading | ReviewedField;

/** Three columns a field. `taken` are the other columns' headings. */
export function ownHeadings({ label, unit }: Tabled, taken: string[]): string[] {
  const name = taken.includes(label) ? `${label}, eigenes Feld` : label;
  return [unit ? `${name} (${unit})` : name, `${name}: Fundstelle`, `${name}: Stand`];
}

export function ownCells(one: TabledValue | undefined): Cell[] {
  if (!one) return [null, null, null];
  const { value, evidence, reasons } = one;
  const { decision = null, stated = [] } = "decision" in one ? one : {};
  const state = [
    ...(value === null ? [NOT_SAID] : value === undefined ? [NOT_TOLD] : []),
    decision ? VERDICTS_IN_GERMAN[decision.verdict] : "ungeprüft",
    ...reasons.map((reason) => FIELD_REASONS_IN_GERMAN[reason]),
    ...(reasons.includes("field-conflict") ? stated.map((it) => `${it.value} in ${it.documents.join(", ")}`) : []),
  ];
  return [value, evidence?.text, state.join("; ")];
}
