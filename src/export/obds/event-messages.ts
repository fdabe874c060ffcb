// The messages of a patient's events.
import type { PatientEvent } from "../../cases/events/event.js";
import { eventKeyOf, hasEnded } from "../../cases/events/keys.js";
import type { Patient, PatientTumor } from "../../cases/patient.js";
import { MESSAGE_TYPES, messageIdOf, type RegistryMessage } from "../../cases/registry-message.js";
import { type EventFacts, kindOf } from "../../fields/events/event.js";
import { mayBeReported } from "../../fields/gaps.js";
import type { TumorValues } from "../../fields/values.js";
import { essenceOfMessage } from "../changes.js";
import { NO_TUMOR } from "../conflicts.js";
import { datesOfEvent, isBefore } from "../period.js";
import { unitOfEvent } from "../units.js";
import { failed } from "./checks.js";
import { histologyOf } from "./diagnosis-message.js";
import { isRelapse } from "./placement.js";
import { assignmentOf, type Candidate, hasAddress, NO_ADDRESS, type Reporting, toReport } from "./report.js";
import { type Entry, findingsOf, problemsAmong, type Timeline, toEntry } from "./timeline.js";
import { versionsOf } from "./versions.js";

/** An event's tumor, with the values under which the registry knows it. */
export interface Subject {
  tumor: PatientTumor;
  values: TumorValues;
  /** Its diagnosis is the hospital's own message, from an import. */
  isDocumented: boolean;
  timeline: Timeline;
}

type Part = "start" | "end" | undefined;

/** A therapy is reported at its start and at its end; one of a single day only at its end. */
function partsOf(facts: EventFacts): Part[] {
  if (!kindOf(facts.kind).hasEnd) return [undefined];
  if (!hasEnded(facts)) return ["start"];
  return facts.date === facts.end && facts.end?.length === 10 ? ["end"] : ["start", "end"];
}

export function candidatesOfEvent(
  patient: Patient,
  event: PatientEvent,
  subject: Subject | undefined,
  reporting: Reporting,
): Candidate[] {
  const { kind, confirmed, documented } = event;
  const confirmedParts = confirmed ? partsOf(confirmed) : [];
  return [...new Set([...confirmedParts, ...partsOf(event)])].flatMap((part): Candidate | [] => {
    const isConfirmed = confirmedParts.includes(part);
    const facts = (isConfirmed && confirmed) || event;
    const unit = unitOfEvent(patient, event, subject?.tumor, eventKeyOf(event, part === "end" ? part : undefined));
    const base = {
      ...{ kind, eventId: event.id, tumor: subject?.tumor, unit, dates: datesOfEvent(patient, event, subject?.tumor) },
      label: kindOf(kind).label + (part ? ` (${part === "end" ? "Ende" : "Beginn"})` : ""),
      date: part === "end" ? facts.end : facts.date,
    };
    const leftOut = (reason: Candidate["leftOut"]): Candidate => ({ ...base, leftOut: reason, problems: [] });
    const isDocumented = documented !== null && (part !== "end" || hasEnded(documented));
    const type = (MESSAGE_TYPES as Partial<Record<string, RegistryMessage["type"]>>)[kind];
    if (!type) {
      const lack = isConfirmed && !documented && facts.values.ownService !== "N" && lackOfFinding(event, subject);
      return lack ? { ...base, problems: [lack] } : [];
    }
    if (subject && !mayBeReported(subject.tumor.values)) return leftOut("notReportable");
    if (isDocumented && !reporting.delivered(unit.item)) return leftOut("documented");
    if (confirmed?.values.ownService === "N") return leftOut("notOwn");
    const standing = { ...base, leftOut: isConfirmed ? undefined : ("unconfirmed" as const) };
    if (!subject) return { ...standing, problems: [NO_TUMOR] };
    return {
      ...standing,
      ...draftOf(
        patient,
        toEntry(event, facts, subject.values.code),
        { type, part, item: unit.item },
        subject,
        reporting,
      ),
    };
  });
}

/** A finding goes out with another message, and is named by itself only where that cannot take it. */
function lackOfFinding(event: PatientEvent, subject: Subject | undefined): string | false {
  if (!subject) return NO_TUMOR;
  const { tumor, timeline, isDocumented } = subject;
  if (!mayBeReported(tumor.values)) return false;
  const holds = (entries: Entry[]): boolean => entries.some(({ source }) => source === event);
  if (holds(timeline.homeless))
    return `Dazu fehlt ${event.kind === "metastasis" ? "ein bestätigter Verlauf" : "eine bestätigte Operation oder ein Verlauf"}`;
  const [host] = [...timeline.hosted].find(([, findings]) => holds(findings)) ?? [];
  const isHostDocumented = host ? !host.source || host.source.documented !== null : isDocumented;
  return (
    event.kind === "metastasis" &&
    isHostDocumented &&
    "Fehlt in der schon dokumentierten Meldung; bitte dort nachtragen"
  );
}

function draftOf(
  patient: Patient,
  entry: Entry,
  { type, part, item }: Pick<RegistryMessage, "type"> & { part: Part; item: string },
  { tumor, values, isDocumented, timeline }: Subject,
  reporting: Reporting,
): Pick<Candidate, "problems" | "draft"> {
  // The hospital's own code need not be in today's catalogue.
  const fields = isDocumented ? [] : (["code", "firstDiagnosis", "side"] as const);
  const { person, tumorId, reportReason, hasMaster, problems } = toReport(
    patient,
    tumor,
    values,
    [...fields],
    reporting,
  );
  const host = timeline.events.find(({ source }) => source === entry.source);
  const findings = host ? findingsOf(host, timeline) : [];
  // The end of a documented start goes out under the hospital's id of that therapy.
  const main = {
    ...(part === "start" ? asBegun(entry) : entry),
    id: (part && entry.source?.documented?.id) || entry.id,
  };
  const ownService = entry.values.ownService as string | undefined;
  // It is optional, so one that is invalid or may differ from the hospital's own is left out.
  const morphology = isDocumented ? undefined : histologyOf(timeline)?.values.morphology?.match(/^\d{4}\/\d$/)?.[0];
  const message: RegistryMessage = {
    ...{ id: messageIdOf(item), type, tumorId, versions: versionsOf(values.firstDiagnosis, entry.date) },
    tumor: { ...assignmentOf(values), reportReason, ownService, morphology },
    occasion: part
      ? part === "start"
        ? "behandlungsbeginn"
        : "behandlungsende"
      : occasionOf(entry, findings, timeline),
    events: [main, ...findings],
  };
  const sources = [tumor, ...[...findings, ...timeline.diagnosis].flatMap(({ source }) => source ?? [])];
  return {
    problems: failed([
      ...problemsAmong(patient, [main, ...findings], timeline),
      ownService === "U" && "Eigene Leistung ist unbekannt",
      !tumor.decided && !isDocumented && "Der Tumor ist noch nicht bestätigt",
      ...problems,
      hasMaster && !hasAddress(person) && NO_ADDRESS,
    ]),
    draft: {
      ...{ person, message, drawnOn: sources.flatMap((one) => one.sources.map((source) => source.case.id)) },
      content: { written: { message: essenceOfMessage({ person, message }, reporting.sender) } },
    },
  };
}

/** As it stood at its start. */
function asBegun(therapy: Entry): Entry {
  if (!hasEnded(therapy)) return therapy;
  const { endReason, totalDose, ...values } = therapy.values;
  return { ...therapy, end: null, values };
}

/** The `Meldeanlass` of a course or a board follows from what came before it. */
function occasionOf(entry: Entry, findings: Entry[], { events }: Timeline): string | undefined {
  const before = events.filter(
    ({ date, source }) => source !== entry.source && date && !isBefore(entry.date ?? "", date),
  );
  const lastCourse = before.findLast(({ kind }) => kind === "course");
  if (entry.kind === "course") {
    const isChange = lastCourse !== undefined && lastCourse.values.status !== entry.values.status;
    return isChange || isRelapse(entry) || findings.some(({ kind }) => kind === "metastasis")
      ? "statusaenderung"
      : "statusmeldung";
  }
  if (entry.kind !== "board") return undefined;
  if (entry.values.boardType === "postop" || entry.values.boardType === "postth") return "behandlungsende";
  if (lastCourse) return isRelapse(lastCourse) ? "statusaenderung" : "behandlungsbeginn";
  return "diagnose";
}
