import type { RegistryMessage } from "../../../cases/registry-message.js";
import { toFreeText } from "../characters.js";
import { mainEventOf, toCoded, toDatum, toDay, toMenge } from "./elements.js";
import { toNebenwirkungen } from "./side-effects.js";

export function toSyst(message: RegistryMessage): object {
  const { id, date, end, values } = mainEventOf(message, "systemic-therapy");
  const named = (values.substances ?? []).flatMap((name) => toFreeText(name, 255) ?? []);
  // Only an import gives ATC codes.
  const coded = [values.atc ?? []].flat().map((code) => ({ ATC: toCoded(String(code), message.versions.atc) }));
  return {
    "@SYST_ID": id ?? undefined,
    Meldeanlass: message.occasion,
    Intention: values.intention,
    Stellung_OP: values.relation,
    Therapieart: values.therapyType,
    Protokoll: toFreeText(values.protocol, 255),
    Beginn: toDatum(date),
    Menge_Substanz: toMenge("Substanz", [...named.map((Bezeichnung) => ({ Bezeichnung })), ...coded]),
    Ende_Grund: values.endReason,
    Ende: toDay(end),
    Nebenwirkungen: toNebenwirkungen(values),
  };
}
