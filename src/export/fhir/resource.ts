import { hashJson } from "../../files/hash.js";

export const MII = "https://www.medizininformatik-initiative.de/fhir/ext/modul-onko";
export const HL7 = "http://hl7.org/fhir/StructureDefinition";

export interface Resource {
  type: "Condition" | "Procedure" | "Observation" | "MedicationStatement" | "CarePlan";
  id: string;
  /** All but its type, id and subject. */
  elements: object;
}

/** Of version 8, whose bits an application may choose: the same name gives the same id in every export. */
export function uuidOf(...name: string[]): string {
  return hashJson(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

export const referenceTo = (id: string): object => ({ reference: `urn:uuid:${id}` });

/** FHIR allows no control characters, and no string of white space alone. */
export const plain = (text = ""): string | undefined => text.replace(/[\s\p{Cc}]+/gu, " ").trim() || undefined;

/** FHIR allows no empty list. */
export function listOf<Item>(...items: (Item | undefined)[]): Item[] | undefined {
  const given = items.filter((item) => item !== undefined);
  return given.length > 0 ? given : undefined;
}

export const profile = (name: string): object => ({ profile: [`${MII}/StructureDefinition/mii-pr-onko-${name}`] });

export function concept(system: string, code: string | undefined, version?: string): object | undefined {
  return plain(code) ? { coding: [{ system, version, code: plain(code) }] } : undefined;
}

/** In one of the MII's code systems, whose codes are those of oBDS. */
export const onko = (name: string, code: string | undefined): object | undefined =>
  concept(`${MII}/CodeSystem/mii-cs-onko-${name}`, code);
export const snomed = (code: string): object | undefined => concept("http://snomed.info/sct", code);
export const loinc = (code: string): object | undefined => concept("http://loinc.org", code);

export function extension(name: string, valueCodeableConcept: object | undefined): object | undefined {
  return valueCodeableConcept && { url: `${MII}/StructureDefinition/mii-ex-onko-${name}`, valueCodeableConcept };
}

export const UNKNOWN = { extension: [{ url: `${HL7}/data-absent-reason`, valueCode: "unknown" }] };
