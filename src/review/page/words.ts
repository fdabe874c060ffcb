import type { Signature } from "../../cases/case.js";
import type { TumorValues } from "../../fields/values.js";
import { toTypedDate } from "../../text/typed-date.js";

export function number(count: number): string {
  return count.toLocaleString("de-DE");
}

export function counted(count: number, one: string, many: string): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function moment(at: string): string {
  return new Date(at).toLocaleString("de-DE", { dateStyle: "medium", timeStyle: "short" });
}

export function signed({ by, at }: Signature): string {
  return `${by}, ${moment(at)}`;
}

export function diagnosisDate(values: Pick<TumorValues, "firstDiagnosis"> & Partial<TumorValues>): string {
  if (values.firstDiagnosis === null) return values.dateNote === "unknown" ? "unbekannt" : "ohne Datum";
  return toTypedDate(values.firstDiagnosis) + (values.dateNote === "estimated" ? " (geschätzt)" : "");
}

export function fileOf(source: string): string {
  return source.replace(/^upload:\//, "");
}
