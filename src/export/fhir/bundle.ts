import { plain, type Resource, referenceTo, uuidOf } from "./resource.js";

/** A collection, with a Patient that holds only the number before each patient's first resource. */
export function* toBundle(resources: Iterable<[patient: string, Resource]>): Generator<string> {
  const entry = (resourceType: string, id: string, elements: object): string =>
    JSON.stringify({ fullUrl: `urn:uuid:${id}`, resource: { resourceType, id, ...elements } });
  const patients = new Set<string>();
  yield `{"resourceType":"Bundle","type":"collection","timestamp":"${new Date().toISOString()}"`;
  for (const [patient, { type, id, elements }] of resources) {
    // FHIR allows no empty list.
    yield patients.size === 0 ? ',"entry":[\n' : ",\n";
    const subject = uuidOf("Patient", patient);
    if (!patients.has(subject)) yield `${entry("Patient", subject, { identifier: [{ value: plain(patient) }] })},\n`;
    patients.add(subject);
    yield entry(type, id, { ...elements, subject: referenceTo(subject) });
  }
  yield patients.size === 0 ? "}\n" : "\n]}\n";
}
