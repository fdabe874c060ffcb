import type { Patient, PatientTumor } from "../../cases/patient.js";
import { FIELDS } from "../../fields/declarations.js";
import { gapsOf } from "../../fields/gaps.js";
import type { TumorValues } from "../../fields/values.js";
import { conflictsOf, NO_PATIENT } from "../conflicts.js";
import { isBefore, localDay } from "../period.js";
import type { MasterRow } from "./master-data.js";
import type { Sender } from "./sender.js";

export interface UserStatements {
  sender: Sender;
  masterOf(patient: string): MasterRow | undefined;
}

/** All that one diagnosis report says. */
export interface Report {
  person: MasterRow["values"];
  tumorId: string;
  values: TumorValues;
  reportReason: string;
  ownService: string;
}

/** The report, or all that it lacks, in German. */
export function toReport(
  patient: Patient,
  tumor: PatientTumor,
  { sender, masterOf }: UserStatements,
  isTerminal: (code: string) => boolean,
): Report | string[] {
  const { confirmed: values, tumorId } = tumor;
  const { firstDiagnosis } = values;
  const master = patient.id === null ? undefined : masterOf(patient.id);
  // The master data may spell the number with other leading zeros.
  const person = { ...master?.values, Patient: patient.id ?? "" };
  const reportReason = values.reportReason ?? person.Meldebegründung ?? sender.Meldebegründung;
  const ownService = values.ownService ?? person["Eigene Leistung"] ?? sender["Eigene Leistung"];
  const problems = [
    patient.id === null ? NO_PATIENT : !master && "Stammdaten fehlen: keine Zeile hat diese Patientennummer",
    ...(master?.problems.map((problem) => `Stammdaten, Zeile ${master.row}: ${problem}`) ?? []),
    ...gapsOf(values, isTerminal).map((gap) => `${FIELDS[gap].label} fehlt`),
    !reportReason && "Meldebegründung fehlt",
    !ownService && "Eigene Leistung fehlt",
    firstDiagnosis && isBefore(localDay(new Date()), firstDiagnosis) && "Diagnosedatum liegt in der Zukunft",
    firstDiagnosis && isBefore(firstDiagnosis, person.Geburtsdatum ?? "") && "Diagnosedatum liegt vor der Geburt",
    ...conflictsOf(tumor),
  ].filter((problem) => typeof problem === "string");
  return reportReason && ownService && problems.length === 0
    ? { person, tumorId, values, reportReason, ownService }
    : problems;
}
