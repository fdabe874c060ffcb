import type { RegistryMessage } from "../../../cases/registry-message.js";
import type { ValuesOf } from "../../../fields/events/event.js";
import { eventsOf, mainEventOf, toDay, toDecimal, toMenge } from "./elements.js";
import { toNebenwirkungen } from "./side-effects.js";

/** The targets that are paired organs. Each side is an irradiation of its own. */
export const PAIRED_TARGETS = ["2.1", "2.4", "2.5", "3.1", "3.2", "3.4", "4.5", "4.6", "4.8", "5.5"];

/** An imported message may have several irradiations, each as an event. */
export function toSt(message: RegistryMessage): object {
  const { id, values: therapy } = mainEventOf(message, "radiotherapy");
  const irradiations = eventsOf(message, "radiotherapy").flatMap(({ date, end, values }) => {
    if (!values.application) return [];
    const isTwo = values.targetSide === "B" && PAIRED_TARGETS.includes(values.target ?? "");
    return (isTwo ? ["L", "R"] : [values.targetSide]).map((targetSide) => ({
      Beginn: toDay(date),
      Ende: toDay(end),
      Applikationsart: toApplikationsart({ ...values, targetSide }),
    }));
  });
  return {
    "@ST_ID": id ?? undefined,
    Meldeanlass: message.occasion,
    Intention: therapy.intention,
    Stellung_OP: therapy.relation,
    Menge_Bestrahlung: toMenge("Bestrahlung", irradiations),
    Ende_Grund: therapy.endReason,
    Nebenwirkungen: toNebenwirkungen(therapy),
  };
}

function toApplikationsart(values: ValuesOf<"radiotherapy">): object {
  const { target, boost: Boost } = values;
  // An imported code of the list of 2014 ends in a dot or a sign.
  const Zielgebiet = target && { [/\d$/.test(target) ? "CodeVersion2021" : "CodeVersion2014"]: target };
  const place = { Zielgebiet, Seite_Zielgebiet: values.targetSide };
  const gray = (dose: number | undefined): object | undefined =>
    dose === undefined ? undefined : { Dosis: toDecimal(dose, 3), Einheit: "Gy" };
  const doses = { Gesamtdosis: gray(values.totalDose), Einzeldosis: gray(values.singleDose) };
  switch (values.application) {
    case "Perkutan":
      return { Perkutan: { Radiochemo: values.withChemo, ...place, ...doses, Boost } };
    case "Kontakt":
      return {
        Kontakt: {
          Interstitiell_endokavitaer: values.contactKind,
          Rate_Type: values.doseRate,
          ...place,
          ...doses,
          Boost,
        },
      };
    case "Metabolisch":
      // Its doses are activities, not gray.
      return { Metabolisch: { Metabolisch_Typ: values.metabolicKind, ...place } };
    default:
      return { Sonstige: { ...place, ...doses } };
  }
}
