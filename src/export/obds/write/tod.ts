import type { RegistryMessage } from "../../../cases/registry-message.js";
import { mainEventOf, toCoded, toDay, toMenge } from "./elements.js";

export function toTod(message: RegistryMessage): object {
  const { id, date, values } = mainEventOf(message, "death");
  return {
    "@Abschluss_ID": id ?? undefined,
    Sterbedatum: toDay(date),
    Tod_tumorbedingt: values.tumorRelated,
    Menge_Todesursachen: toMenge(
      "Todesursache_ICD",
      values.causes?.map((code) => toCoded(code, message.versions.eventIcd)),
    ),
  };
}
