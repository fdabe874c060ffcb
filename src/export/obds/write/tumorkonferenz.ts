import type { RegistryMessage } from "../../../cases/registry-message.js";
import { mainEventOf, toDatum, toMenge } from "./elements.js";

export function toTumorkonferenz(message: RegistryMessage): object {
  const { id, date, values } = mainEventOf(message, "board");
  const recommended = toMenge("Typ_Therapieempfehlung", values.recommendations);
  return {
    "@Tumorkonferenz_ID": id ?? undefined,
    Meldeanlass: message.occasion,
    Datum: toDatum(date),
    Typ: values.boardType,
    Therapieempfehlung: recommended && {
      Menge_Typ_Therapieempfehlung: recommended,
      Abweichung_Patientenwunsch: values.patientDeviates,
    },
  };
}
