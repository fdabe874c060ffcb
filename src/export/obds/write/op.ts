import type { RegistryMessage } from "../../../cases/registry-message.js";
import { eventsOf, mainEventOf, toCoded, toDay, toMenge, unlessEmpty } from "./elements.js";
import { makesTnm, toHistologie, toKlassifikationen, toTnm } from "./findings.js";
import { toModule } from "./modules.js";

export function toOp(message: RegistryMessage): object {
  const { versions } = message;
  const { id, date, values } = mainEventOf(message, "operation");
  // An imported complication may be an ICD code.
  const complications = values.complicationKinds?.map((code) =>
    /\d/.test(code) ? { ICD: toCoded(code, versions.eventIcd) } : { Kuerzel: code },
  );
  return {
    "@OP_ID": id ?? undefined,
    Intention: values.intention,
    Datum: toDay(date),
    Menge_OPS: toMenge(
      "OPS",
      values.ops?.map((code) => toCoded(code, versions.ops)),
    ),
    Histologie: toHistologie(message),
    TNM: toTnm(message, eventsOf(message, "stage").find(makesTnm), toDay(date)),
    Residualstatus: unlessEmpty({
      Lokale_Beurteilung_Residualstatus: values.residual,
      Gesamtbeurteilung_Residualstatus: values.overallResidual,
    }),
    Menge_Weitere_Klassifikation: toKlassifikationen(message),
    Komplikationen:
      values.complications === "J"
        ? { Menge_Komplikation: toMenge("Komplikation", complications) }
        : { Komplikation_nein_oder_unbekannt: values.complications },
    ...toModule(message),
  };
}
