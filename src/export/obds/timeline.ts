// What is on record about one tumor, as its messages need it.
import type { DocumentedEvent, PatientEvent } from "../../cases/events/event.js";
import { closenessOf } from "../../cases/events/likeness.js";
import type { Patient, PatientTumor } from "../../cases/patient.js";
import { type EventFacts, fieldsOf, isOfKind, kindOf } from "../../fields/events/event.js";
import type { PartialDate } from "../../text/partial-date.js";
import { toTypedDate } from "../../text/typed-date.js";
import { conflictsOfEvent } from "../conflicts.js";
import { contradictionsAmong, type History, problemsOf } from "./checks.js";
import { formulaOf, isFinding, type Placement, placeFindings } from "./placement.js";
import type { Stated } from "./write/elements.js";
import { makesTnm } from "./write/findings.js";

/** A confirmed event, or one that only the hospital's documentation has. */
export interface Entry extends DocumentedEvent {
  /** Null where no letter names it. */
  source: PatientEvent | null;
}

export interface Timeline extends History, Placement<Entry> {
  events: Entry[];
}

export function deathOf({ events, tumors }: Patient): PartialDate | null {
  const facts = [
    ...events.flatMap(({ confirmed }) => confirmed ?? []),
    ...tumors.flatMap(({ known }) => known?.events ?? []),
  ];
  return facts.find(({ kind }) => kind === "death")?.date ?? null;
}

/** Without the modules of other organs, which are left over where a tumor's code has been corrected. */
export function toEntry(source: PatientEvent, { kind, date, end, values }: EventFacts, code: string | null): Entry {
  const stated = fieldsOf(kind, code).flatMap(([key]) => (values[key] === undefined ? [] : [[key, values[key]]]));
  return { id: source.id, kind, date, end, values: Object.fromEntries(stated), source };
}

export function timelineOf(
  patient: Patient,
  { tumorId, known }: PatientTumor,
  { code, firstDiagnosis }: Pick<History, "code" | "firstDiagnosis">,
): Timeline {
  const confirmed = patient.events.flatMap((event) =>
    event.tumorId === tumorId && event.confirmed ? toEntry(event, event.confirmed, code) : [],
  );
  // They are never written, but a finding may belong to one of them.
  const documented = (known?.events ?? [])
    .filter((one) => !isFinding(one) && !confirmed.some((other) => closenessOf(one, other) === "same-day"))
    .map((one) => ({ ...one, source: null }));
  const order = ({ date }: Entry): string => date ?? "9";
  const events = [...confirmed, ...documented].sort((a, b) => order(a).localeCompare(order(b)));
  return { code, firstDiagnosis, death: deathOf(patient), events, ...placeFindings(events, firstDiagnosis) };
}

/** An operation and a course hold one histology and one TNM. A stage with a formula goes before one without. */
export function findingsOf(host: Entry, { hosted }: Timeline): Entry[] {
  const findings = hosted.get(host) ?? [];
  const histology = findings.find(({ kind }) => kind === "histology");
  const stages = findings.filter(({ kind }) => kind === "stage");
  const main = stages.find(formulaOf) ?? stages.find(isTnm);
  return [
    ...(histology ? [withGleasonSource(histology, host.kind === "operation")] : []),
    ...(main ? [main] : []),
    ...stages.filter((stage) => stage !== main && !formulaOf(stage)),
    ...findings.filter(({ kind }) => kind === "metastasis"),
  ];
}

export function isTnm(event: DocumentedEvent): event is Stated<"stage"> {
  return isOfKind(event, "stage") && makesTnm(event);
}

export function withGleasonSource(histology: Entry, isOfOperation: boolean): Entry {
  const { gleason, gleasonFrom, coresTaken } = histology.values;
  const source = coresTaken !== undefined ? "S" : isOfOperation && "O";
  return gleason && !gleasonFrom && source
    ? { ...histology, values: { ...histology.values, gleasonFrom: source } }
    : histology;
}

export function eventInGerman(label: string, date: PartialDate | null): string {
  return date ? `${label} ${toTypedDate(date)}` : label;
}

/** What the events of one message lack. Each finding is named, since the message is not its own. */
export function problemsAmong(patient: Patient, entries: Entry[], history: History): string[] {
  const own = entries.flatMap((entry) => {
    const problems = [...problemsOf(entry, history), ...(entry.source ? conflictsOfEvent(patient, entry.source) : [])];
    const name = eventInGerman(kindOf(entry.kind).label, entry.date);
    return isFinding(entry) ? problems.map((problem) => `${name}: ${problem}`) : problems;
  });
  return [...own, ...contradictionsAmong(entries)];
}
