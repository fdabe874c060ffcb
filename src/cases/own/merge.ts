// What a patient's letters say of an own field together. A ruling counts, or else what people have decided in the
// letters, or else what the machine has read.
import { areAlike, distinctBy, type OwnField, type OwnValue } from "../../fields/own/definition.js";
import type { FieldReason } from "../../fields/own/reading.js";
import { pick } from "../../fields/values.js";
import { areCompatible } from "../../text/partial-date.js";
import type { Case } from "../case.js";
import type { PatientTumor } from "../patient.js";
import { type CaseField, needsLook, type OwnDecision, valueIn } from "./case-field.js";

export interface FieldSource extends CaseField {
  case: Pick<Case, "id" | "name" | "file" | "date">;
}

export interface PatientField {
  field: OwnField;
  /** Null for a field of the patient. */
  tumorId: string | null;
  /** Null: no letter says. Absent: the letters conflict, or not all have been read for it. */
  value?: OwnValue | null;
  /** Each value that a letter states. */
  options: { value: OwnValue; sources: FieldSource[] }[];
  /** Every letter that could state it. */
  sources: FieldSource[];
  ruling: OwnDecision | null;
  /** `field-conflict` here means that the letters differ, which only a ruling or a correction settles. */
  reasons: FieldReason[];
  isConflict: boolean;
}

type Stating = FieldSource & { value: OwnValue };

export function mergeFields(cases: Case[], tumors: Pick<PatientTumor, "tumorId" | "sources">[]): PatientField[] {
  const all = cases
    .filter(({ dismissal }) => !dismissal)
    .flatMap((found) => found.fields.map((one) => ({ ...one, case: pick(found, ["id", "name", "file", "date"]) })));
  const subjects = [
    { tumorId: null, mentions: [null] },
    ...tumors.map(({ tumorId, sources }) => ({ tumorId, mentions: sources.map(({ tumor }) => tumor.id) })),
  ];
  return subjects.flatMap(({ tumorId, mentions }) => {
    const own = all.filter(({ mention }) => mentions.some((id) => id === mention));
    const fields = new Map(own.map(({ field }) => [field.key, field]));
    const sourcesOf = (key: string): FieldSource[] => own.filter(({ field }) => field.key === key);
    return Array.from(fields.values(), (field) => ({ tumorId, ...mergeField(field, sourcesOf(field.key)) }));
  });
}

function mergeField(field: OwnField, sources: FieldSource[]): Omit<PatientField, "tumorId"> {
  const stating = sources.flatMap((source): Stating | [] => {
    const value = valueIn(source) ?? null;
    return value === null ? [] : { ...source, value };
  });
  const valuesOf = (among: Stating[]): OwnValue[] =>
    distinctBy(field, among, ({ value }) => value).map(({ value }) => value);
  const options = valuesOf(stating).map((value) => ({
    value,
    sources: stating.filter((one) => areAlike(field, one.value, value)),
  }));
  const [ruling = null] = sources.flatMap((one) => one.ruling ?? []).sort((a, b) => b.action - a.action);
  const counted = counting(field, stating);
  const decided = counted.filter(({ decision }) => decision);
  const [first, ...others] = valuesOf(decided.length > 0 ? decided : counted);
  const isUnread = sources.some((source) => valueIn(source) === undefined);
  const isConflict = ruling ? isChallenged(field, stating, ruling) : valuesOf(counted).length > 1;
  const value = ruling ? ruling.value : others.length > 0 ? undefined : (first ?? (isUnread ? undefined : null));
  const doubts = sources.filter(needsLook).flatMap(({ machine }) => machine?.reasons ?? []);
  const reasons = new Set<FieldReason>(ruling ? [] : doubts);
  if (isConflict || (!ruling && others.length > 0)) reasons.add("field-conflict");
  else if (value === undefined) reasons.add("field-unread");
  return { field, ...(value !== undefined && { value }), options, sources, ruling, reasons: [...reasons], isConflict };
}

/** Of a value that changes over time: the first or last letters that state it, and any without a date. */
function counting({ merge }: OwnField, stating: Stating[]): Stating[] {
  if (merge === "unanimous") return stating;
  const dates = stating.flatMap((one) => one.case.date ?? []).sort();
  const date = dates.at(merge === "earliest" ? 0 : -1) ?? "";
  return stating.filter((one) => areCompatible(one.case.date ?? "", date));
}

/** Whether a letter that came after the ruling states a value that the person neither chose nor overruled. */
function isChallenged(field: OwnField, stating: Stating[], { action, value }: OwnDecision): boolean {
  const isCovered = ({ ruling }: Stating): boolean => ruling?.action === action;
  // Where the value changes over time, an overruled one may well come back.
  const overruled = field.merge === "unanimous" ? stating.filter(isCovered).map((one) => one.value) : [];
  const known = value === null ? overruled : [value, ...overruled];
  return counting(field, stating).some(
    (one) => !isCovered(one) && !known.some((other) => areAlike(field, one.value, other)),
  );
}
