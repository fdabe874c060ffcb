import type { RegistryMessage } from "../../../cases/registry-message.js";
import { isPathological, parseTnm } from "../../../oncology/tnm-parts.js";
import { toFreeText } from "../characters.js";
import { eventsOf, toCoded, toMenge } from "./elements.js";
import { makesTnm, toHistologie, toKlassifikationen, toMetastasen, toTnm } from "./findings.js";
import { toModule } from "./modules.js";

export function toDiagnose(message: RegistryMessage): object {
  const { tumor, versions, earlier = [] } = message;
  // Of two stages the clinical one comes first.
  const [first, second] = eventsOf(message, "stage").filter(makesTnm);
  const formula = parseTnm(first?.values.tnm ?? "");
  const [clinical, pathological] = !second && formula && isPathological(formula) ? [undefined, first] : [first, second];
  return {
    Primaertumor_Diagnosetext: toFreeText(tumor.label, 1000),
    Primaertumor_Topographie_ICD_O: toCoded(tumor.topography, versions.topography),
    Diagnosesicherung: tumor.basis,
    Menge_Fruehere_Tumorerkrankung: toMenge(
      "Fruehere_Tumorerkrankung",
      earlier.map(({ label, code, icdVersion, year }) => ({
        Freitext: toFreeText(label, 255),
        ICD: toCoded(code, icdVersion),
        Diagnosedatum: year,
      })),
    ),
    Histologie: toHistologie(message),
    Menge_FM: toMetastasen(message),
    cTNM: toTnm(message, clinical),
    pTNM: toTnm(message, pathological),
    Menge_Weitere_Klassifikation: toKlassifikationen(message),
    Allgemeiner_Leistungszustand: tumor.performance,
    ...toModule(message),
  };
}
