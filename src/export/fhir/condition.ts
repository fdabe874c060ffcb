import type { Patient, PatientTumor } from "../../cases/patient.js";
import { FIELDS } from "../../fields/declarations.js";
import { conflictsOf, NO_PATIENT } from "../conflicts.js";
import { lastDecision, lettersOf } from "../period.js";
import { HL7, MII, plain, profile, type Resource, UNKNOWN, uuidOf } from "./resource.js";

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
export function toCondition(item: string, patient: Patient, tumor: PatientTumor, icdYear: number): Resource {
  const { label, code, firstDiagnosis, dateNote, side } = tumor.values;
  const asserted = firstDiagnosis ? { valueDateTime: firstDiagnosis } : { _valueDateTime: UNKNOWN };
  const sides = `${MII}/CodeSystem/mii-cs-onko-seitenlokalisation`;
  const elements = {
    meta: profile("diagnose-primaertumor"),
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
  return { type: "Condition", id: uuidOf("Condition", item), elements };
}

/** Takes the place of a Condition that was exported before. */
export function withdrawnCondition(item: string): Resource {
  return {
    type: "Condition",
    id: uuidOf("Condition", item),
    elements: { verificationStatus: verification("entered-in-error") },
  };
}
