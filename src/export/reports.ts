// The formats that other systems take in. They hold a patient's tumors and events, and cannot show a doubt beside one.

import { standingEvents } from "../cases/events/event.js";
import { eventKeyOf } from "../cases/events/keys.js";
import type { Patient, PatientTumor } from "../cases/patient.js";
import { kindOf } from "../fields/events/event.js";
import { exportedHash } from "../store/exported.js";
import { conflictsOfEvent, NO_PATIENT, NO_TUMOR, UNREAD } from "./conflicts.js";
import { lackingForFhir, toCondition, withdrawnCondition } from "./fhir/condition.js";
import { keyOf, resourcesOfEvent, withdrawnResource } from "./fhir/events.js";
import type { Resource } from "./fhir/resource.js";
import { candidatesOf } from "./obds/candidates.js";
import type { Outgoing, Reporting, UserStatements } from "./obds/report.js";
import { eventInGerman } from "./obds/timeline.js";
import { datesInLetter, datesOfEvent, datesOfTumor, fitToPeriod } from "./period.js";
import { mayHideTumor } from "./reviewed.js";
import type { Selection } from "./selection.js";
import { unitOfEvent, unitOfTumor } from "./units.js";

function* patientsOf(selection: Selection): Generator<Patient> {
  for (const patient of selection.scope.patients()) {
    for (const found of patient.cases) {
      if (!mayHideTumor(found) || fitToPeriod(datesInLetter(found), selection.request) === "outsidePeriod") continue;
      if (found.outcome.status !== "done")
        selection.lacks({ letters: [found], patient: patient.id, code: null }, [UNREAD]);
      else if (found.tumors.length === 0) selection.report.leftOut.unconfirmed++;
    }
    yield patient;
  }
}

/** A notice names only its tumor, so the first problem says which of its events is meant. */
function about(event: string, [first, ...others]: string[]): string[] {
  return [`${event}: ${first}`, ...others];
}

export function* obdsMessages(selection: Selection, statements: UserStatements): Generator<Outgoing> {
  const { store, kind, codes, report, entries } = selection;
  const reporting: Reporting = {
    ...statements,
    isTerminal: codes.isTerminal,
    delivered: (item) => exportedHash(store, kind, item),
  };
  for (const patient of patientsOf(selection)) {
    for (const { leftOut, dates, unit, problems, draft, tumor, eventId, label, date } of candidatesOf(
      patient,
      reporting,
    )) {
      if (leftOut) report.leftOut[leftOut]++;
      if (leftOut || !selection.isInPeriod(dates, unit)) continue;
      if (problems.length > 0) selection.lacks(unit, eventId ? about(eventInGerman(label, date), problems) : problems);
      else if (draft && tumor && selection.takes(unit, draft.content)) {
        selection.names(patient, tumor);
        entries.drawnOn.push(...draft.drawnOn);
        yield draft;
      }
    }
  }
  selection.withdrawals();
}

export function* fhirResources(selection: Selection): Generator<[patient: string, Resource]> {
  for (const patient of patientsOf(selection)) {
    const resources = [
      ...patient.tumors.flatMap((tumor) => resourcesOfTumor(selection, patient, tumor)),
      ...resourcesOfEvents(selection, patient),
    ];
    for (const resource of resources) yield [patient.id ?? "", resource];
  }
  for (const { item, patient, letters, event } of selection.withdrawals()) {
    selection.entries.withdrawn.push({ item, documents: letters.map(({ id }) => id) });
    const resources = event ? deliveredKeys(selection, item).map(withdrawnResource) : [withdrawnCondition(item)];
    for (const resource of resources) yield [patient ?? "", resource];
  }
}

function deliveredKeys({ store, kind }: Selection, item: string): string[] {
  return Object.keys(JSON.parse(exportedHash(store, kind, item) ?? "{}"));
}

/** An unchanged Condition is repeated beside its events, so that their references resolve within the bundle. */
function resourcesOfTumor(selection: Selection, patient: Patient, tumor: PatientTumor): Resource[] {
  const unit = unitOfTumor(patient, tumor);
  const isInPeriod = selection.isInPeriod(datesOfTumor(patient, tumor), unit);
  const problems = lackingForFhir(patient, tumor);
  if (problems.length > 0) {
    if (isInPeriod) selection.lacks(unit, problems);
    return [];
  }
  const { label, code, firstDiagnosis, dateNote, side } = tumor.values;
  const essence = [label, code, firstDiagnosis, dateNote, side, tumor.decided];
  const isWritten = isInPeriod && selection.takes(unit, { written: { condition: essence }, oldEssence: () => essence });
  const condition = toCondition(unit.item, patient, tumor, selection.codes.year);
  const events = resourcesOfEvents(selection, patient, { tumor, condition });
  if (!isWritten && events.length === 0) return [];
  selection.names(patient, tumor);
  selection.entries.drawnOn.push(...unit.letters.map(({ id }) => id));
  return [condition, ...events];
}

/** The confirmed events of one tumor, or else those of none. */
function resourcesOfEvents(
  selection: Selection,
  patient: Patient,
  of?: { tumor: PatientTumor; condition: Resource },
): Resource[] {
  const { tumor } = of ?? {};
  const events = standingEvents(patient.events).filter(({ tumorId }) => tumorId === (tumor?.tumorId ?? null));
  return events.flatMap((event) => {
    const { kind, confirmed } = event;
    if (!confirmed) {
      selection.report.leftOut.unconfirmed++;
      return [];
    }
    const unit = unitOfEvent(patient, event, tumor, eventKeyOf(event));
    // A death belongs to each period that one of the patient's tumors belongs to.
    const dates = (tumor ? [tumor] : patient.tumors).map((one) => datesOfEvent(patient, event, one));
    const inside = dates.find((one) => fitToPeriod(one, selection.request) === "inside");
    if (!selection.isInPeriod(inside ?? dates[0] ?? datesOfEvent(patient, event), unit)) return [];
    const problems = [
      ...(patient.id === null ? [NO_PATIENT] : []),
      ...(tumor || kind === "death" ? [] : [NO_TUMOR]),
      ...conflictsOfEvent(patient, event),
    ];
    if (problems.length > 0) {
      selection.lacks(unit, about(eventInGerman(kindOf(kind).label, confirmed.date), problems));
      return [];
    }
    const resources = resourcesOfEvent(
      unit.item,
      confirmed,
      of && { ...of, firstDiagnosis: of.tumor.values.firstDiagnosis },
    );
    const written = Object.fromEntries(resources.map((resource) => [keyOf(resource), resource.elements]));
    const dropped = deliveredKeys(selection, unit.item).filter((key) => !(key in written));
    const isWritten = resources.length + dropped.length > 0 && selection.takes(unit, { written });
    return isWritten ? [...resources, ...dropped.map(withdrawnResource)] : [];
  });
}
