// What every message says beside its own content: who the patient is, which tumor it is about, and why it is reported.
import type { Patient, PatientTumor } from "../../cases/patient.js";
import type { RegistryMessage } from "../../cases/registry-message.js";
import { FIELDS } from "../../fields/declarations.js";
import type { EventKind } from "../../fields/events/event.js";
import { gapsOf } from "../../fields/gaps.js";
import { type FieldKey, pick, type TumorValues } from "../../fields/values.js";
import { hasNoSide, isUnpaired } from "../../oncology/side.js";
import type { PartialDate } from "../../text/partial-date.js";
import { conflictsOf, NO_PATIENT } from "../conflicts.js";
import { type Dates, isBefore, localDay } from "../period.js";
import type { Content, Unit } from "../selection.js";
import { failed } from "./checks.js";
import type { MasterRow } from "./master-data.js";
import type { Sender } from "./sender.js";

export interface UserStatements {
  sender: Sender;
  masterOf(patient: string): MasterRow | undefined;
}

/** What messages are made with. */
export interface Reporting extends UserStatements {
  isTerminal(code: string): boolean;
  /** The hashes of the item's last delivery. */
  delivered(item: string): string | undefined;
}

export type Person = MasterRow["values"];

/** What a diagnosis report says without its findings. */
export interface Report {
  person: Person;
  tumorId: string;
  values: TumorValues;
  reportReason: string | undefined;
  ownService: string | undefined;
}

export interface Outgoing {
  person: Person;
  message: RegistryMessage;
}

/** A diagnosis or an event that may have to be reported, and how it stands. */
export interface Candidate {
  kind: "diagnosis" | EventKind;
  /** In German. */
  label: string;
  eventId: string | null;
  date: PartialDate | null;
  tumor: PatientTumor | undefined;
  unit: Unit;
  dates: Dates;
  leftOut?: "notReportable" | "notOwn" | "documented" | "unconfirmed" | undefined;
  /** In German. With any, it is not written. */
  problems: string[];
  /** Absent where there is nothing to make a message of. `drawnOn` are the letters that it takes values from. */
  draft?: Outgoing & { content: Content; drawnOn: number[] };
}

export const NO_ADDRESS = "Anschrift fehlt (Straße, PLZ und Ort)";

export function hasAddress({ Straße, PLZ, Ort }: Person): boolean {
  return Boolean(Straße && PLZ && Ort);
}

/** The schema's side of an organ that has none is "does not apply". */
export function assignmentOf(values: TumorValues): RegistryMessage["tumor"] {
  const { code, side } = values;
  const hasNone = code !== null && (hasNoSide(code) || (isUnpaired(code) && (side ?? "U") === "U"));
  return { ...pick(values, ["code", "firstDiagnosis", "dateNote"]), side: hasNone ? "T" : side };
}

/** `fields` are those of the tumor that the message needs. The own service and the address are the caller's to check. */
export function toReport(
  patient: Patient,
  tumor: PatientTumor,
  values: TumorValues,
  fields: FieldKey[],
  { sender, masterOf, isTerminal }: Reporting,
): Omit<Report, "ownService"> & { hasMaster: boolean; problems: string[] } {
  const { firstDiagnosis } = values;
  const master = patient.id === null ? undefined : masterOf(patient.id);
  // The master data may spell the number with other leading zeros.
  const person = { ...master?.values, Patient: patient.id ?? "" };
  const reportReason =
    values.reportReason ??
    person.Meldebegründung ??
    sender.Meldebegründung ??
    tumor.known?.values?.reportReason ??
    undefined;
  const problems = failed([
    patient.id === null ? NO_PATIENT : !master && "Stammdaten fehlen: keine Zeile hat diese Patientennummer",
    ...(master?.problems.map((problem) => `Stammdaten, Zeile ${master.row}: ${problem}`) ?? []),
    ...gapsOf(values, isTerminal).map((gap) => fields.includes(gap) && `${FIELDS[gap].label} fehlt`),
    !reportReason && "Meldebegründung fehlt",
    firstDiagnosis && isBefore(localDay(new Date()), firstDiagnosis) && "Diagnosedatum liegt in der Zukunft",
    firstDiagnosis && isBefore(firstDiagnosis, person.Geburtsdatum ?? "") && "Diagnosedatum liegt vor der Geburt",
    ...conflictsOf(tumor),
  ]);
  return { person, tumorId: tumor.tumorId, values, reportReason, hasMaster: master !== undefined, problems };
}
