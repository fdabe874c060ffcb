import { greatest } from "d3-array";
import { standingEvents } from "../../cases/events/event.js";
import type { Patient, PatientTumor } from "../../cases/patient.js";
import { mayBeReported } from "../../fields/gaps.js";
import { pick } from "../../fields/values.js";
import { unitOfTumor } from "../units.js";
import { diagnosisOf } from "./diagnosis-message.js";
import { candidatesOfEvent, type Subject } from "./event-messages.js";
import type { Candidate, Reporting } from "./report.js";
import { timelineOf } from "./timeline.js";

/** Each of a patient's diagnoses, and then each message of the events in the order of time. */
export function candidatesOf(patient: Patient, reporting: Reporting): Candidate[] {
  const subjects = patient.tumors.map((tumor) => subjectOf(patient, tumor, reporting));
  // A message needs a tumor, so a death is reported with the latest one that a registry knows or will know.
  const latest = greatest(
    subjects,
    ({ tumor, values, isDocumented }) =>
      [mayBeReported(values), tumor.decided || isDocumented].map(Number).join("") + (values.firstDiagnosis ?? ""),
  );
  return [
    ...subjects.map(({ tumor, timeline }) => diagnosisOf(patient, tumor, timeline, reporting)),
    ...standingEvents(patient.events).flatMap((event) => {
      const subject = event.kind === "death" ? latest : subjects.find(({ tumor }) => tumor.tumorId === event.tumorId);
      // An export of some letters has only their tumors.
      return subject || event.tumorId === null ? candidatesOfEvent(patient, event, subject, reporting) : [];
    }),
  ];
}

/** Another code, side or date than the hospital has reported could make a registry open a second case. */
function subjectOf(patient: Patient, tumor: PatientTumor, { delivered }: Reporting): Subject {
  const { known } = tumor;
  const own = tumor.decided ? tumor.confirmed : tumor.values;
  const isDocumented = known?.values !== undefined && !delivered(unitOfTumor(patient, tumor).item);
  const values = isDocumented
    ? { ...own, ...pick(known, ["code", "side", "firstDiagnosis"]), dateNote: known.values?.dateNote ?? null }
    : own;
  return { tumor, values, isDocumented, timeline: timelineOf(patient, tumor, values) };
}
