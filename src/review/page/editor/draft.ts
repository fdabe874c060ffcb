import { DESCRIBING, type TumorValues } from "../../../fields/values.js";
import { hasNoSide } from "../../../oncology/side.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { typedCode } from "./code-field.js";
import { isRefused, readDate } from "./date-field.js";

const OPTIONAL = ["side", ...DESCRIBING] as const;

/** A tumor's values as they stand in the form. */
export type Draft = Record<"label" | "code" | "date" | (typeof OPTIONAL)[number], string> & { isEstimated: boolean };

export function toDraft(values: TumorValues): Draft {
  const { label, code, firstDiagnosis, dateNote } = values;
  return {
    ...(Object.fromEntries(OPTIONAL.map((name) => [name, values[name] ?? ""])) as Omit<Draft, "isEstimated">),
    label,
    code: code ?? "",
    date: firstDiagnosis ? toTypedDate(firstDiagnosis) : dateNote === "unknown" ? "unbekannt" : "",
    isEstimated: dateNote === "estimated",
  };
}

export type Checked = { values: TumorValues } | { field: keyof Draft; error: string };

export function fromDraft(draft: Draft, base: TumorValues): Checked {
  const [code, date] = [typedCode(draft.code), readDate(draft.date)];
  if (!code) return { field: "code", error: "Bitte wählen Sie einen ICD-10-Code aus der Suche." };
  if (isRefused(date)) return { field: "date", error: "Bitte berichtigen Sie das Datum." };
  if (date.kind === "date" && date.isFuture)
    return {
      field: "date",
      error: "Das Datum liegt in der Zukunft. Bitte berichtigen Sie es; ein früheres Jahr schreiben Sie vierstellig.",
    };
  const stated = Object.fromEntries(OPTIONAL.map((name) => [name, draft[name].trim() || null]));
  const values = { ...base, ...stated, code, label: draft.label.trim() || code };
  // A side that was read for another organ says nothing about this one.
  if (hasNoSide(code) && code !== base.code && values.side === base.side) values.side = null;
  const firstDiagnosis = date.kind === "date" ? date.value : null;
  const dateNote = date.kind === "unknown" ? "unknown" : firstDiagnosis && draft.isEstimated ? "estimated" : null;
  // A typed date has no place in the letter, even if the same one stands there.
  const evidence = firstDiagnosis === base.firstDiagnosis ? base.evidence : { ...base.evidence, date: null };
  return { values: { ...values, firstDiagnosis, dateNote, evidence } };
}
