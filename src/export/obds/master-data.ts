import { hashJson } from "../../files/hash.js";
import type { UserFile } from "../../files/read-file.js";
import { isPartialDate } from "../../text/partial-date.js";
import { isBefore, localDay } from "../period.js";
import { ADDRESS, FREE_TEXT, ID, NAME } from "./characters.js";
import { type Column, compact, matching, oneOf, readUserTable, STATEMENTS, type UserRow } from "./user-table.js";

const name = matching(NAME, "lateinische Buchstaben ohne Ziffern und Klammern, höchstens 255");
const address = matching(ADDRESS);

/** A year of two digits, or a date with slashes, could mean two days. */
function birthDate(cell: string): string | undefined {
  const day = cell.replace(/[ T]\d\d?:\d\d.*$/, "").replaceAll(" ", "");
  const parts = /^(?:\d\d?\.){1,2}\d{4}$/.test(day)
    ? day.split(".").reverse()
    : (/^(\d{4})(\d\d)(\d\d)$/.exec(day)?.slice(1) ?? day.split(/^\d{4}\//.test(day) ? "/" : "-"));
  const date = parts.map((part) => part.padStart(2, "0")).join("-");
  return isPartialDate(date) && !isBefore(localDay(new Date()), date) ? date : undefined;
}

export const PATIENT_COLUMNS = {
  Patient: {
    ...matching(ID, "höchstens 50 Zeichen"),
    required: true,
    aliases: ["Patient-ID", "Patienten-ID", "Patientennummer", "Patienten-Nr", "Pat-Nr", "Pat-ID", "PID"],
    meaning: "Die Patientennummer wie in den Briefen, nicht die Fallnummer. Eine Zeile je Patient.",
  },
  Nachname: { ...name, required: true, aliases: ["Name", "Familienname"] },
  Vornamen: { ...name, required: true, aliases: ["Vorname"] },
  Geschlecht: {
    ...oneOf({ M: "männlich", W: ["weiblich", "F"], D: "divers", X: "unbestimmt", U: "unbekannt" }),
    required: true,
  },
  Geburtsdatum: {
    read: birthDate,
    allowed: "TT.MM.JJJJ, MM.JJJJ oder JJJJ, von 1900 bis heute",
    required: true,
    aliases: ["Geb.-Datum", "Geb.-Dat.", "geboren", "geboren am"],
  },
  IKNR: {
    ...compact(/^\d{9}$/, "9 Ziffern; 970000099 für „keine Angabe zum Kostenträger“"),
    required: true,
    aliases: ["IK", "IK-Nummer", "Kassen-IK", "Institutionskennzeichen", "Ersatzkode"],
    meaning: "Institutionskennzeichen der Krankenkasse. Selbstzahler: 970000011; privat, Kasse unbekannt: 970000022.",
  },
  Versichertennummer: {
    ...matching(FREE_TEXT),
    aliases: ["Versicherten-Nr", "Vers.-Nr.", "KVNR"],
    meaning: "Pflicht bei gesetzlich Versicherten: ein Buchstabe und 9 Ziffern",
  },
  Titel: name,
  Namenszusatz: name,
  Namensvorsatz: name,
  Geburtsname: name,
  Straße: { ...address, meaning: "Ohne Straße, PLZ und Ort wird nichts gemeldet." },
  Hausnummer: { ...address, aliases: ["Haus-Nr"] },
  Land: {
    read: (cell) => (/^(?:D|DEU|Deutschland)$/i.test(cell) ? "DE" : /^[A-Z]{2}$/.exec(cell.toUpperCase())?.[0]),
    allowed: "zwei Buchstaben, etwa DE",
  },
  PLZ: { ...matching(/^[\w -]{1,10}$/, "höchstens 10 Zeichen"), aliases: ["Postleitzahl"] },
  Ort: { ...address, aliases: ["Wohnort"] },
  ...STATEMENTS,
} satisfies Record<string, Column>;

export type MasterRow = UserRow<keyof typeof PATIENT_COLUMNS>;
/** By the patient's number. */
export type MasterData = Map<string, MasterRow>;

/** The schema tells the kinds of insurer by their numbers. */
export function insuranceOf(iknr: string): "statutory" | "private" | "substitute-code" | "other" {
  if (iknr.startsWith("10")) return "statutory";
  if (/^(?:16|950)/.test(iknr)) return "private";
  return ["970000011", "970001001", "970100001", "970000022", "970000099"].includes(iknr) ? "substitute-code" : "other";
}

/** Adds the problems that concern more than one column. */
export function withChecks(row: MasterRow): MasterRow {
  const { values, problems } = row;
  if (insuranceOf(values.IKNR ?? "") === "statutory") {
    values.Versichertennummer = values.Versichertennummer?.replaceAll(" ", "").toUpperCase();
    if (!/^[A-Z]\d{9}$/.test(values.Versichertennummer ?? "")) {
      problems.push("Versichertennummer fehlt oder ist ungültig (GKV: ein Buchstabe und 9 Ziffern)");
    }
  }
  // Excel drops the zero of a German postcode, but those of Austria and Switzerland have four digits.
  if (/^\d{4}$/.test(values.PLZ ?? "")) {
    if (values.Land === "DE") values.PLZ = `0${values.PLZ}`;
    if (!values.Land) problems.push("PLZ hat vier Ziffern: bitte die führende Null oder das Land ergänzen");
  }
  return row;
}

export async function readMasterData(file: UserFile): Promise<MasterData> {
  const patients: MasterData = new Map();
  for (const row of await readUserTable(file, PATIENT_COLUMNS)) {
    const { values } = withChecks(row);
    if (values.Patient === undefined) continue;
    const earlier = patients.get(values.Patient);
    if (!earlier) patients.set(values.Patient, row);
    else if (hashJson(earlier.values) !== hashJson(values)) {
      earlier.problems.push(`Zeile ${row.row} nennt für dieselbe Nummer andere Angaben`);
    }
  }
  return patients;
}
