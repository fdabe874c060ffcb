import { lightFormat } from "date-fns/lightFormat";
import type { Case } from "../cases/case.js";
import type { CaseTumor } from "../cases/case-tumor.js";
import type { PatientEvent } from "../cases/events/event.js";
import type { Patient, PatientTumor } from "../cases/patient.js";
import type { PartialDate } from "../text/partial-date.js";
import type { ExportRequest } from "./request.js";

/** What a period can be measured by. Null where there is no such date. */
export type Dates = Record<NonNullable<ExportRequest["dateOf"]>, PartialDate | null>;

export function localDay(time: string | Date): string {
  return lightFormat(time, "yyyy-MM-dd");
}

/** True only if it is certain: `2019` is not before `2019-03`. */
export function isBefore(a: PartialDate, b: PartialDate): boolean {
  return a.slice(0, b.length) < b.slice(0, a.length);
}

export function fitToPeriod(
  dates: Dates,
  { from, to, dateOf = "diagnosis" }: ExportRequest,
): "inside" | "outsidePeriod" | "withoutDate" {
  if (!from && !to) return "inside";
  const date = dates[dateOf];
  if (date === null) return "withoutDate";
  return (from && isBefore(date, from)) || (to && isBefore(to, date)) ? "outsidePeriod" : "inside";
}

export function datesInLetter({ addedAt, closed }: Case, tumor?: CaseTumor): Dates {
  const decided = tumor ? tumor.decision : closed;
  return {
    diagnosis: tumor?.values.firstDiagnosis ?? null,
    read: localDay(addedAt),
    decided: decided && localDay(decided.at),
  };
}

export function lettersOf({ cases }: Patient, { sources }: PatientTumor | PatientEvent): Case[] {
  return cases.filter(({ id }) => sources.some((source) => source.case.id === id));
}

/** Who last decided on the tumor. It counts as corrected if any of its letters does. */
export function lastDecision(patient: Patient, tumor: PatientTumor): CaseTumor["decision"] {
  const ids = new Set(tumor.sources.map((source) => source.tumor.id));
  const decisions = lettersOf(patient, tumor).flatMap(({ tumors }) =>
    tumors.flatMap(({ id, decision }) => (ids.has(id) && decision) || []),
  );
  const last = decisions.sort((a, b) => a.action - b.action).at(-1);
  if (!last) return null;
  return decisions.some(({ verdict }) => verdict === "corrected") ? { ...last, verdict: "corrected" } : last;
}

/** A patient's tumor is read with its first letter, and decided with its last decision. */
export function datesOfTumor(patient: Patient, tumor: PatientTumor): Dates {
  const [first, decision] = [lettersOf(patient, tumor)[0], lastDecision(patient, tumor)];
  return {
    diagnosis: tumor.values.firstDiagnosis,
    read: first ? localDay(first.addedAt) : null,
    decided: decision && localDay(decision.at),
  };
}

/** An event belongs to the period of its tumor's diagnosis, but is read and decided by itself. */
export function datesOfEvent(patient: Patient, event: PatientEvent, tumor?: PatientTumor): Dates {
  const [first] = lettersOf(patient, event);
  return {
    diagnosis: tumor?.values.firstDiagnosis ?? null,
    read: first ? localDay(first.addedAt) : null,
    decided: event.decision && localDay(event.decision.at),
  };
}
