// The event that each type of message reports.
import { greatest } from "d3-array";
import type { DocumentedEvent } from "../../cases/events/event.js";
import type { MessageType } from "../../cases/registry-message.js";
import type { ValuesOf } from "../../fields/events/event.js";
import type { Element } from "../../files/office/xml.js";
import { allAt, at, dateAt, numberAt, textAt, textsAt, toEvent } from "./elements.js";
import { findingsIn } from "./findings.js";

export const READERS: Record<MessageType, (body: Element) => DocumentedEvent[]> = {
  Diagnose: findingsIn,
  OP: (body) => [operationIn(body), ...findingsIn(body)],
  ST: irradiationsIn,
  SYST: (body) => [systemicTherapyIn(body)],
  Verlauf: (body) => [courseIn(body), ...findingsIn(body)],
  Tod: (body) => [deathIn(body)],
  Tumorkonferenz: (body) => [boardIn(body)],
};

function operationIn(body: Element): DocumentedEvent {
  const complicationKinds = allAt(body, "Komplikationen/Menge_Komplikation/Komplikation").flatMap(
    (one) => textAt(one, "Kuerzel") ?? textAt(one, "ICD/Code") ?? [],
  );
  return toEvent(
    "operation",
    { id: body.attributes.OP_ID, date: dateAt(body, "Datum") },
    {
      ops: textsAt(body, "Menge_OPS/OPS/Code"),
      intention: textAt(body, "Intention"),
      residual: textAt(body, "Residualstatus/Lokale_Beurteilung_Residualstatus"),
      overallResidual: textAt(body, "Residualstatus/Gesamtbeurteilung_Residualstatus"),
      complications:
        complicationKinds.length > 0 ? "J" : textAt(body, "Komplikationen/Komplikation_nein_oder_unbekannt"),
      complicationKinds,
      urgency: textAt(body, "Modul_Darm/ArtEingriff"),
      leak: textAt(body, "Modul_Darm/GradRektumAnastomoseninsuffizienz"),
      asa: textAt(body, "Modul_Darm/ASA"),
    },
  );
}

/** Of several severe side effects, the worst. */
function therapyIn(body: Element): ValuesOf<"systemic-therapy"> {
  const worst = greatest(allAt(body, "Nebenwirkungen/Menge_Nebenwirkung/Nebenwirkung"), (one) => numberAt(one, "Grad"));
  return {
    intention: textAt(body, "Intention"),
    relation: textAt(body, "Stellung_OP"),
    endReason: textAt(body, "Ende_Grund"),
    sideEffects: textAt(worst, "Grad") ?? textAt(body, "Nebenwirkungen/Grad_maximal2_oder_unbekannt"),
    sideEffect: textAt(worst, "Art/Bezeichnung") ?? textAt(worst, "Art/MedDRA_Code"),
    ctcae: textAt(worst, "Version"),
  };
}

/** One event for each irradiation. */
function irradiationsIn(body: Element): DocumentedEvent[] {
  const irradiations = allAt(body, "Menge_Bestrahlung/Bestrahlung");
  return (irradiations.length > 0 ? irradiations : [undefined]).map((one) => {
    const application = at(one, "Applikationsart")?.children[0];
    const gray = (name: string): number | undefined =>
      textAt(application, `${name}/Einheit`) === "Gy" ? numberAt(application, `${name}/Dosis`) : undefined;
    return toEvent(
      "radiotherapy",
      { id: body.attributes.ST_ID, date: dateAt(one, "Beginn"), end: dateAt(one, "Ende") },
      {
        ...therapyIn(body),
        application: application?.name,
        target: textAt(application, "Zielgebiet/CodeVersion2021") ?? textAt(application, "Zielgebiet/CodeVersion2014"),
        targetSide: textAt(application, "Seite_Zielgebiet"),
        totalDose: gray("Gesamtdosis"),
        singleDose: gray("Einzeldosis"),
        boost: textAt(application, "Boost"),
        withChemo: textAt(application, "Radiochemo"),
        contactKind: textAt(application, "Interstitiell_endokavitaer"),
        doseRate: textAt(application, "Rate_Type"),
        metabolicKind: textAt(application, "Metabolisch_Typ"),
      },
    );
  });
}

function systemicTherapyIn(body: Element): DocumentedEvent {
  return toEvent(
    "systemic-therapy",
    { id: body.attributes.SYST_ID, date: dateAt(body, "Beginn"), end: dateAt(body, "Ende") },
    {
      ...therapyIn(body),
      substances: textsAt(body, "Menge_Substanz/Substanz/Bezeichnung"),
      // They are kept apart, since a code among the names would tell this therapy from the one that a letter names.
      atc: textsAt(body, "Menge_Substanz/Substanz/ATC/Code"),
      protocol: textAt(body, "Protokoll"),
      therapyType: textAt(body, "Therapieart"),
    },
  );
}

function courseIn(body: Element): DocumentedEvent {
  return toEvent(
    "course",
    { id: body.attributes.Verlauf_ID, date: dateAt(body, "Untersuchungsdatum_Verlauf") },
    {
      status: textAt(body, "Gesamtbeurteilung_Tumorstatus"),
      localStatus: textAt(body, "Verlauf_Lokaler_Tumorstatus"),
      nodeStatus: textAt(body, "Verlauf_Tumorstatus_Lymphknoten"),
      distantStatus: textAt(body, "Verlauf_Tumorstatus_Fernmetastasen"),
      performance: textAt(body, "Allgemeiner_Leistungszustand"),
      psa: numberAt(body, "Modul_Prostata/PSA"),
    },
  );
}

function deathIn(body: Element): DocumentedEvent {
  return toEvent(
    "death",
    { id: body.attributes.Abschluss_ID, date: dateAt(body, "Sterbedatum") },
    {
      tumorRelated: textAt(body, "Tod_tumorbedingt"),
      causes: textsAt(body, "Menge_Todesursachen/Todesursache_ICD/Code"),
    },
  );
}

function boardIn(body: Element): DocumentedEvent {
  return toEvent(
    "board",
    { id: body.attributes.Tumorkonferenz_ID, date: dateAt(body, "Datum") },
    {
      boardType: textAt(body, "Typ"),
      recommendations: textsAt(body, "Therapieempfehlung/Menge_Typ_Therapieempfehlung/Typ_Therapieempfehlung"),
      patientDeviates: textAt(body, "Therapieempfehlung/Abweichung_Patientenwunsch"),
    },
  );
}
