import type { Signature } from "../../cases/decision.js";
import type { Person } from "../../documents/person.js";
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

/** `Muster, Erika, geb. 24.02.1950` */
export function personName(person: Pick<Person, "surname" | "firstNames" | "birthDate"> | null): string {
  const born = person?.birthDate && `geb. ${toTypedDate(person.birthDate)}`;
  return [person?.surname, person?.firstNames, born].filter(Boolean).join(", ");
}

/** A letter's file without its folder. */
export function shortFile({ file }: { file: string }): string {
  return file.replace(/^[^(]*\//, "");
}

/** `C50.4 L, 12.03.2019` */
export function shortTumor(values: Pick<TumorValues, "code" | "side" | "firstDiagnosis">): string {
  return `${[values.code ?? "ohne Code", values.side].filter(Boolean).join(" ")}, ${diagnosisDate(values)}`;
}
