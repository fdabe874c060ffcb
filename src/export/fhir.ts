import type { Patient, PatientTumor } from "../cases/patient.js";
import { FIELDS } from "../fields/declarations.js";
import { hashJson } from "../files/hash.js";
import { conflictsOf, NO_PATIENT } from "./conflicts.js";
import { lastDecision, lettersOf } from "./period.js";

const MII = "https://www.medizininformatik-initiative.de/fhir/ext/modul-onko";
const HL7 = "http://hl7.org/fhir/StructureDefinition";

export interface Condition {
  patient: string;
  id: string;
  /** The resource's other elements. */
  elements: object;
}

/** Of version 8, whose bits an application may choose: the same name gives the same id in every export. */
function uuidOf(...name: string[]): string {
  return hashJson(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

/** FHIR allows no control characters, and no string of white space alone. */
const plain = (text: string): string | undefined => text.replace(/[\s\p{Cc}]+/gu, " ").trim() || undefined;

const verification = (code: string): object => ({
  coding: [{ system: "http://terminology.hl7.org/CodeSystem/condition-ver-status", code }],
});

/** What the profile needs and the tumor lacks, in German. */
export function lackingForFhir(patient: Patient, tumor: PatientTumor): string[] {
  const { code, firstDiagnosis, dateNote } = tumor.values;
  return [
    patient.id === null && NO_PATIENT,
    code === null && "ICD-10-Code fehlt",
    firstDiagnosis === null && dateNote !== "unknown" && "Diagnosedatum fehlt",
    // A Condition has none of the details.
    ...conflictsOf(tumor, "conflicting-details"),
  ].filter((problem) => problem !== false);
}

/** `item` is what the tumor is known by in every export. */
export function toCondition(item: string, patient: Patient, tumor: PatientTumor, icdYear: number): Condition {
  const { label, code, firstDiagnosis, dateNote, side } = tumor.values;
  const asserted = firstDiagnosis
    ? { valueDateTime: firstDiagnosis }
    : { _valueDateTime: { extension: [{ url: `${HL7}/data-absent-reason`, valueCode: "unknown" }] } };
  const sides = `${MII}/CodeSystem/mii-cs-onko-seitenlokalisation`;
  const elements = {
    meta: { profile: [`${MII}/StructureDefinition/mii-pr-onko-diagnose-primaertumor`] },
    extension: [{ url: `${HL7}/condition-assertedDate`, ...asserted }],
    identifier: [{ value: plain(tumor.tumorId) }],
    verificationStatus: verification(tumor.decided ? "confirmed" : "unconfirmed"),
    code: {
      coding: [{ system: "http://fhir.de/CodeSystem/bfarm/icd-10-gm", version: String(icdYear), code }],
      text: plain(label),
    },
    ...(side && { bodySite: [{ coding: [{ system: sides, code: side }], text: FIELDS.side.choices[side] }] }),
    recordedDate: lastDecision(patient, tumor)?.at ?? lettersOf(patient, tumor)[0]?.addedAt,
    ...(dateNote === "estimated" && { note: [{ text: "Das Diagnosedatum ist geschätzt." }] }),
  };
  return { patient: patient.id ?? "", id: uuidOf("Condition", item), elements };
}

/** Takes the place of a Condition that was exported before. */
export function withdrawnCondition(item: string, patient: string): Condition {
  return { patient, id: uuidOf("Condition", item), elements: { verificationStatus: verification("entered-in-error") } };
}

/** A collection, with a Patient that holds only the number before each patient's first Condition. */
export function* toBundle(conditions: Iterable<Condition>): Generator<string> {
  const entry = (resourceType: string, id: string, elements: object): string =>
    JSON.stringify({ fullUrl: `urn:uuid:${id}`, resource: { resourceType, id, ...elements } });
  const patients = new Set<string>();
  yield `{"resourceType":"Bundle","type":"collection","timestamp":"${new Date().toISOString()}"`;
  for (const { patient, id, elements } of conditions) {
    // FHIR allows no empty list.
    yield patients.size === 0 ? ',"entry":[\n' : ",\n";
    const subject = uuidOf("Patient", patient);
    if (!patients.has(subject)) yield `${entry("Patient", subject, { identifier: [{ value: plain(patient) }] })},\n`;
    patients.add(subject);
    yield entry("Condition", id, { ...elements, subject: { reference: `urn:uuid:${subject}` } });
  }
  yield patients.size === 0 ? "}\n" : "\n]}\n";
}
