import { decodeDeclared, decodeMarkup } from "../../files/charsets.js";
import { parseXml } from "../../files/office/xml.js";
import { cdaLetter } from "../cda/cda-letter.js";
import { fhirLetters } from "../fhir/fhir-letters.js";
import { fromXml } from "../fhir/resources.js";
import { Unreadable } from "../problems.js";
import type { Part, Unpacking } from "./part.js";
import { type Letters, partsOf } from "./sent-letters.js";

// Most XML and JSON files hold no letter. One without these words is not parsed, so that its faults fail nothing.
const MAY_BE_FHIR = /DocumentReference|DiagnosticReport|Composition|"attachment"|"Binary"/;
const MAY_BE_CDA = /ClinicalDocument|urn:hl7-org:v[23]/;

export async function unpackXml(bytes: Uint8Array, { stem }: Unpacking): Promise<Part[] | null> {
  const text = decodeMarkup(bytes);
  if (!MAY_BE_CDA.test(text) && !(text.includes("hl7.org/fhir") && MAY_BE_FHIR.test(text))) return null;
  const root = await parseXml([Buffer.from(text.trimStart())]);
  if (root.name === "stylesheet" || root.name === "schema") return null;
  if (root.name === "ClinicalDocument") return partsOf([cdaLetter(root)], stem);
  if (!root.attributes.xmlns?.includes("hl7.org/fhir")) throw new Unreadable("unknown");
  return partsIfAny(fhirLetters(fromXml(root)), stem);
}

export function unpackJson(bytes: Uint8Array, { stem }: Unpacking): Part[] | null {
  const text = decodeDeclared(bytes);
  return MAY_BE_FHIR.test(text) ? partsIfAny(fhirLetters(JSON.parse(text)), stem) : null;
}

function partsIfAny(letters: Letters, stem: string): Part[] | null {
  return letters.length > 0 ? partsOf(letters, stem) : null;
}
