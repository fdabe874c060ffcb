import { group } from "d3-array";
import XMLBuilder from "fast-xml-builder";
import { TumordokuError } from "../../errors.js";
import { pick } from "../../fields/values.js";
import { VERSION } from "../../files/package.js";
import { localDay } from "../period.js";
import { insuranceOf } from "./master-data.js";
import type { Outgoing, Person } from "./report.js";
import type { Sender } from "./sender.js";
import { toDatum } from "./write/elements.js";
import { toMeldung } from "./write/meldung.js";

const LAST_DAY_OF_SCHEMA = "2029-12-31";

// It leaves out what is undefined. The order of keys is the schema's.
const builder = new XMLBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

/** Null without a message, since the schema demands one. */
export function toObds(messages: Iterable<Outgoing>, sender: Sender): string | null {
  const today = localDay(new Date());
  if (today > LAST_DAY_OF_SCHEMA) {
    throw new TumordokuError("oBDS 3.0.4 allows no date after 2029. Check this computer's clock, or update tumordoku.");
  }
  const patients = group(messages, ({ person }) => person.Patient);
  if (patients.size === 0) return null;
  const Patient = Array.from(patients, ([id, own]) => ({
    "@Patient_ID": id,
    Patienten_Stammdaten: toStammdaten(own[0]?.person ?? {}),
    Menge_Meldung: { Meldung: own.map(({ message }) => toMeldung(message, sender["Melder-ID"])) },
  }));
  notAfter(today, Patient);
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

/** A day that has been filled in is never a day to come. */
function notAfter(today: string, element: unknown): void {
  if (typeof element !== "object" || element === null) return;
  if ("@Datumsgenauigkeit" in element && "#text" in element && String(element["#text"]) > today)
    element["#text"] = today;
  for (const child of Object.values(element)) notAfter(today, child);
}

function toStammdaten(person: Person): object {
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
    Geburtsdatum: toDatum(Geburtsdatum),
    Adresse: { Strasse: person.Straße, ...pick(person, ["Hausnummer", "Land", "PLZ", "Ort"]) },
  };
}
