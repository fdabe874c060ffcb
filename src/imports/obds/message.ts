import type { MessageType, RegistryMessage, Versions } from "../../cases/registry-message.js";
import { ID } from "../../export/obds/characters.js";
import { FIELDS } from "../../fields/declarations.js";
import type { Element } from "../../files/office/xml.js";
import { allAt, at, dateAt, textAt, textsAt } from "./elements.js";
import { READERS } from "./events.js";

/** `invalid`: it does not say which tumor it is about. */
export function readMessage(meldung: Element): RegistryMessage | "unsupported" | "invalid" {
  const body = meldung.children.find(({ name }) => Object.hasOwn(READERS, name));
  if (!body) return "unsupported";
  const [type, assignment] = [body.name as MessageType, at(meldung, "Tumorzuordnung")];
  const [id = "", tumorId = ""] = [meldung.attributes.Meldung_ID, assignment?.attributes.Tumor_ID];
  const isEstimated = at(assignment, "Diagnosedatum")?.attributes.Datumsgenauigkeit === "V";
  const tumor = {
    code: textAt(assignment, "Primaertumor_ICD/Code"),
    firstDiagnosis: dateAt(assignment, "Diagnosedatum"),
    dateNote: isEstimated ? "estimated" : undefined,
    side: textAt(assignment, "Seitenlokalisation"),
    morphology: textAt(assignment, "Morphologie_ICD_O/Code"),
    reportReason: textAt(meldung, "Meldebegruendung"),
    ownService: textAt(meldung, "Eigene_Leistung"),
    ...(type === "Diagnose" && {
      label: textAt(body, "Primaertumor_Diagnosetext"),
      topography: textAt(body, "Primaertumor_Topographie_ICD_O/Code"),
      basis: textAt(body, "Diagnosesicherung"),
      performance: textAt(body, "Allgemeiner_Leistungszustand"),
    }),
  };
  const isTumor =
    /^[A-Z]\d\d(?:\.\d\d?)?$/.test(tumor.code ?? "") && Object.hasOwn(FIELDS.side.choices, tumor.side ?? "U");
  if (!ID.test(id) || !ID.test(tumorId) || !isTumor || !tumor.firstDiagnosis) return "invalid";
  const earlier = allAt(body, "Menge_Fruehere_Tumorerkrankung/Fruehere_Tumorerkrankung").map((one) => ({
    ...{ label: textAt(one, "Freitext"), year: textAt(one, "Diagnosedatum") },
    ...{ code: textAt(one, "ICD/Code"), icdVersion: textAt(one, "ICD/Version") },
  }));
  return {
    ...{ id, type, tumorId, tumor, occasion: textAt(body, "Meldeanlass"), versions: versionsIn(assignment, body) },
    ...{ events: READERS[type](body), ...(earlier.length > 0 && { earlier }) },
  };
}

/** Of each classification, the first that the message names. */
function versionsIn(assignment: Element | undefined, body: Element): Versions {
  const first = (...paths: string[]): string | undefined =>
    paths.flatMap((path) => textsAt(body, `${path}/Version`))[0];
  return {
    icd: textAt(assignment, "Primaertumor_ICD/Version"),
    morphology: first("Histologie/Morphologie_ICD_O") ?? textAt(assignment, "Morphologie_ICD_O/Version"),
    topography: first("Primaertumor_Topographie_ICD_O"),
    tnm: first("cTNM", "pTNM", "TNM"),
    ops: first("Menge_OPS/OPS"),
    atc: first("Menge_Substanz/Substanz/ATC"),
    eventIcd: first("Menge_Todesursachen/Todesursache_ICD", "Komplikationen/Menge_Komplikation/Komplikation/ICD"),
  };
}
