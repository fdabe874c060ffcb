import type { RegistryMessage } from "../../../cases/registry-message.js";
import { eventsOf, mainEventOf, toDay } from "./elements.js";
import { makesTnm, toHistologie, toKlassifikationen, toMetastasen, toTnm } from "./findings.js";
import { toModule } from "./modules.js";

export function toVerlauf(message: RegistryMessage): object {
  const { id, date, values } = mainEventOf(message, "course");
  return {
    "@Verlauf_ID": id ?? undefined,
    Meldeanlass: message.occasion,
    Untersuchungsdatum_Verlauf: toDay(date),
    Gesamtbeurteilung_Tumorstatus: values.status,
    Verlauf_Lokaler_Tumorstatus: values.localStatus,
    Verlauf_Tumorstatus_Lymphknoten: values.nodeStatus,
    Verlauf_Tumorstatus_Fernmetastasen: values.distantStatus,
    Menge_FM: toMetastasen(message),
    Histologie: toHistologie(message),
    TNM: toTnm(message, eventsOf(message, "stage").find(makesTnm), toDay(date)),
    Menge_Weitere_Klassifikation: toKlassifikationen(message),
    Allgemeiner_Leistungszustand: values.performance,
    ...toModule(message),
  };
}
