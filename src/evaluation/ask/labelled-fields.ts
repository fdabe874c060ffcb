// The truth against which a tumor's history is scored, gathered from the labels of all the patient's documents.
import type { Annotation } from "../../fields/annotation.js";
import { stagesIn } from "../../fields/stages.js";
import type { TumorValues } from "../../fields/values.js";

/** By field: the values that count as right. A TNM is two fields, `cTNM` and `pTNM`. */
export type LabelledFields = Record<string, string[]>;

/** Events have these too. An event's ECOG is that of its own day, and not that at the diagnosis. */
const OF_EVENTS = ["morphology", "grading", "gleason", "residual", "tnm"] as const;
const FIELDS = [...OF_EVENTS, "side", "basis", "performance"] as const;
const STAGES: Record<string, string> = { c: "cTNM", p: "pTNM", yp: "pTNM" };

function entriesOf(field: string, value: unknown): [field: string, value: string][] {
  if (typeof value !== "string") return [];
  if (field !== "tnm") return [[field, value]];
  return [...stagesIn(value)].flatMap(([kind, formula]) => (STAGES[kind] ? [[STAGES[kind], formula]] : []));
}

/** Tumors are told apart by their three-character code alone, as the labels of events are. */
export function labelledTumors(annotations: Annotation[]): { code: string; labels: LabelledFields }[] {
  const tumors = annotations.flatMap((one) => one.tumors);
  const registry = annotations.flatMap((one) => one.registry ?? []);
  const events = annotations.flatMap((one) => one.events ?? []);
  return [...new Set((registry.length > 0 ? registry : tumors).map(({ icd10 }) => icd10))].map((code) => {
    const own = <One extends { icd10: string | null }>(all: One[]): One[] => all.filter(({ icd10 }) => icd10 === code);
    const dates = own(registry.length > 0 ? registry : tumors).flatMap(({ firstDiagnosis }) => firstDiagnosis ?? []);
    const entries = [
      ...dates
        .filter((date) => !dates.some((other) => other !== date && other.startsWith(date)))
        .flatMap((date) => entriesOf("firstDiagnosis", date)),
      ...own(tumors).flatMap(({ details }) => FIELDS.flatMap((field) => entriesOf(field, details[field]))),
      ...own(events).flatMap(({ values }) => OF_EVENTS.flatMap((field) => entriesOf(field, values[field]))),
    ];
    const labels: LabelledFields = {};
    for (const [field, value] of entries) labels[field] = [...new Set([...(labels[field] ?? []), value])];
    return { code, labels };
  });
}

export function judgeFields(
  values: TumorValues,
  labels: LabelledFields,
): { field: string; verdict: "right" | "wrong" | "open" }[] {
  const given = new Map((["firstDiagnosis", ...FIELDS] as const).flatMap((field) => entriesOf(field, values[field])));
  return Object.entries(labels).map(([field, right]) => {
    const value = given.get(field);
    return { field, verdict: value === undefined ? "open" : right.includes(value) ? "right" : "wrong" };
  });
}
