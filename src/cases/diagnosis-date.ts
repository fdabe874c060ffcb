// The registries date a tumor by its first positive sample, which one letter may give and the others only round.
import { areCompatible, daysApart, type PartialDate } from "../text/partial-date.js";
import { type PatientEvent, standingEvents } from "./events/event.js";
import { lastCorrection } from "./merge-values.js";
import type { PatientTumor, TumorSource } from "./patient.js";

/** In days. Within this time a sample outranks a clinical date, by the ENCR's order. */
const OUTRANKS = 92;
/** A report on a specimen that was taken so soon after the diagnosis tells of no new tumor. */
const SAME_EPISODE = 365;
const TREATMENTS: PatientEvent["kind"][] = ["operation", "radiotherapy", "systemic-therapy"];

/** By the mention's id, the date that takes the place of its own. `events` are the tumor's, in the order of time. */
export function sampledDates(
  { sources, values: { firstDiagnosis: stated } }: Pick<PatientTumor, "sources" | "values">,
  events: PatientEvent[],
): Record<number, PartialDate> {
  const sure = standingEvents(events).filter(
    ({ date, reasons }) =>
      (date?.length ?? 0) > 4 && !reasons.includes("event-doubtful") && !reasons.includes("event-date-doubtful"),
  );
  const sampled = sure.find(({ kind }) => kind === "histology")?.date;
  if (!sampled || !stated || lastCorrection(sources, "firstDiagnosis")) return {};
  const treated = sure.flatMap(({ kind, date }) => (TREATMENTS.includes(kind) && date) || []);
  // A sample that the treatment itself has given says little about an earlier diagnosis.
  const isFirst = treated.every((date) => date > sampled && !areCompatible(date, sampled));
  const isUndecided = ({ tumor }: TumorSource): boolean => !tumor.decided.firstDiagnosis;
  const outranks =
    sources.every(isUndecided) && daysApart(stated, sampled) <= OUTRANKS && (isFirst || sampled < stated);
  const refines =
    sampled.startsWith(stated) && treated.every((date) => date >= sampled || areCompatible(date, sampled));
  const date = refines || (outranks && !areCompatible(stated, sampled)) ? sampled : stated;

  const isExplained = ({ case: letter, tumor: { values } }: TumorSource): boolean => {
    const own = values.firstDiagnosis;
    if (own === null) return date !== stated;
    const isOfSpecimen = sure.some(
      (one) =>
        one.kind === "histology" && one.date === own && one.sources.some((source) => source.case.id === letter.id),
    );
    if (isOfSpecimen && own > date && daysApart(own, date) <= SAME_EPISODE) return true;
    return date === sampled && date !== stated && daysApart(own, date) <= OUTRANKS;
  };
  return Object.fromEntries(
    sources.filter((source) => isUndecided(source) && isExplained(source)).map(({ tumor }) => [tumor.id, date]),
  );
}

export function withDates(sources: TumorSource[], dates: Record<number, PartialDate>): TumorSource[] {
  return sources.map((source) => {
    const [{ tumor }, firstDiagnosis] = [source, dates[source.tumor.id]];
    return firstDiagnosis
      ? { ...source, tumor: { ...tumor, values: { ...tumor.values, firstDiagnosis, dateNote: null } } }
      : source;
  });
}
