import { group } from "d3-array";
import XMLBuilder from "fast-xml-builder";
import { TumordokuError } from "../../errors.js";
import { pick } from "../../fields/values.js";
import { hashJson } from "../../files/hash.js";
import { VERSION } from "../../files/package.js";
import type { PartialDate } from "../../text/partial-date.js";
import { localDay } from "../period.js";
import { toDiagnosisText } from "./characters.js";
import { insuranceOf } from "./master-data.js";
import type { Report } from "./report.js";
import type { Sender } from "./sender.js";
import { histologyOf, prostateModuleOf, tnmOf } from "./staging.js";

const LAST_DAY_OF_SCHEMA = "2029-12-31";

// It leaves out what is undefined. The order of keys is the schema's.
const builder = new XMLBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

/** Null without a report, since the schema demands one. */
export function toObds(reports: Iterable<Report>, sender: Sender, icdYear: number): string | null {
  const today = localDay(new Date());
  if (today > LAST_DAY_OF_SCHEMA) {
    throw new TumordokuError("oBDS 3.0.4 allows no date after 2029. Check this computer's clock, or update tumordoku.");
  }
  const patients = group(reports, ({ person }) => person.Patient);
  if (patients.size === 0) return null;
  const Patient = Array.from(patients, ([id, own]) => ({
    "@Patient_ID": id,
    Patienten_Stammdaten: toStammdaten(own[0]?.person ?? {}, today),
    Menge_Meldung: { Meldung: own.map((report) => toMeldung(report, sender, icdYear, today)) },
  }));
  return builder.build({
    "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
    oBDS: {
      "@xmlns": "http://www.basisdatensatz.de/oBDS/XML",
      "@Schema_Version": "3.0.4",
      Absender: {
        ...{ "@Absender_ID": sender["Absender-ID"], "@Software_ID": "tumordoku", "@Software_Version": VERSION },
        ...pick(sender, ["Bezeichnung", "Ansprechpartner", "Telefon"]),
        EMail: sender["E-Mail"],
      },
      Meldedatum: today,
      Menge_Patient: { Patient },
      Menge_Melder: {
        Melder: {
          "@ID": sender["Melder-ID"],
          Ident_Nummern: (sender.IKNR ?? sender.LANR ?? sender.BSNR) && pick(sender, ["IKNR", "LANR", "BSNR"]),
          KH_Abt_Station_Praxis: sender.Abteilung,
          ...pick(sender, ["Arztname", "Anschrift", "PLZ", "Ort", "Bankname", "Kontoinhaber", "BIC", "IBAN"]),
        },
      },
    },
  });
}

/** A date is written in full. The filler is the middle of the month or year, but never a day to come. */
function toDatum(date: PartialDate, today: string, isEstimated = false): object {
  const [filler, precision] = date.length === 4 ? ["-07-01", "M"] : date.length === 7 ? ["-15", "T"] : ["", "E"];
  return {
    "@Datumsgenauigkeit": isEstimated ? "V" : precision,
    "#text": date + filler > today ? today : date + filler,
  };
}

function toStammdaten(person: Report["person"], today: string): object {
  const { IKNR = "", Versichertennummer, Geburtsdatum = "" } = person;
  const insurance = {
    statutory: { Versichertendaten_GKV: { IKNR, GKV_Versichertennummer: Versichertennummer } },
    private: { Versichertendaten_PKV: { IKNR, PKV_Versichertennummer: Versichertennummer } },
    "substitute-code": { Versichertendaten_Sonstige: { Ersatzkode: IKNR, Versichertennummer } },
    other: { Versichertendaten_Sonstige: { IKNR, Versichertennummer } },
  };
  return {
    ...insurance[insuranceOf(IKNR)],
    ...pick(person, ["Nachname", "Titel", "Namenszusatz", "Namensvorsatz", "Vornamen", "Geburtsname", "Geschlecht"]),
    Geburtsdatum: toDatum(Geburtsdatum, today),
    Adresse: { Strasse: person.Straße, ...pick(person, ["Hausnummer", "Land", "PLZ", "Ort"]) },
  };
}

function toMeldung(report: Report, sender: Sender, icdYear: number, today: string): object {
  const { person, tumorId, values, reportReason, ownService } = report;
  return {
    // The same in every export, so that a registry takes a second one as a correction.
    "@Meldung_ID": `D${hashJson([person.Patient, tumorId]).slice(0, 19)}`,
    "@Melder_ID": sender["Melder-ID"],
    Meldebegruendung: reportReason,
    Eigene_Leistung: ownService,
    Tumorzuordnung: {
      "@Tumor_ID": tumorId,
      Primaertumor_ICD: { Code: values.code, Version: `10 ${icdYear} GM` },
      Diagnosedatum: toDatum(values.firstDiagnosis ?? "", today, values.dateNote === "estimated"),
      Seitenlokalisation: values.side ?? undefined,
    },
    Diagnose: {
      Primaertumor_Diagnosetext: toDiagnosisText(values.label) || undefined,
      Diagnosesicherung: values.basis,
      Histologie: histologyOf(values),
      ...tnmOf(values),
      Allgemeiner_Leistungszustand: values.performance,
      Modul_Prostata: prostateModuleOf(values),
    },
  };
}
