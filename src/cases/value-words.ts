import type { Verdict } from "./case.js";
import type { Gap } from "./gaps.js";
import type { TumorValues } from "./values.js";

type Labels<Name extends keyof TumorValues> = Record<Extract<TumorValues[Name], string>, string>;

export const SIDES_IN_GERMAN: Labels<"side"> = {
  L: "links",
  R: "rechts",
  B: "beidseitig",
  M: "Mittellinie",
  U: "unbekannt",
  T: "trifft nicht zu",
};

export const BASES_IN_GERMAN: Labels<"basis"> = {
  "1": "klinisch, nur körperliche Untersuchung",
  "2": "klinische Diagnostik",
  "4": "spezifische Tumormarker",
  "5": "Zytologie",
  "7.1": "Histologie des Primärtumors",
  "7.2": "Histologie einer Metastase",
  "7.3": "Histologie der Autopsie",
  "8": "zytogenetischer oder molekularer Test",
  "9": "unbekannt",
};

export const PERFORMANCES_IN_GERMAN: Labels<"performance"> = {
  "0": "uneingeschränkt aktiv",
  "1": "leichte Arbeit möglich",
  "2": "gehfähig, nicht arbeitsfähig",
  "3": "begrenzte Selbstversorgung",
  "4": "völlig pflegebedürftig",
  U: "unbekannt",
};

export const REPORT_REASONS_IN_GERMAN: Labels<"reportReason"> = {
  I: "informiert, kein Widerspruch",
  A: "ausnahmsweise nicht informiert",
  D: "ohne Patientenkontakt",
  W: "Widerspruch",
  V: "verstorben",
};

export const OWN_SERVICES_IN_GERMAN: Labels<"ownService"> = { J: "ja", N: "nein", U: "unbekannt" };

export const DATE_NOTES_IN_GERMAN: Labels<"dateNote"> = { estimated: "geschätzt", unknown: "unbekannt" };

export const VERDICTS_IN_GERMAN: Record<Verdict, string> = {
  confirmed: "bestätigt",
  corrected: "korrigiert",
  rejected: "verworfen",
  added: "ergänzt",
};

export const GAPS_IN_GERMAN: Record<Gap, string> = {
  code: "Endständiger ICD-10-Code",
  firstDiagnosis: "Diagnosedatum",
  side: "Seitenlokalisation",
  basis: "Diagnosesicherung",
  performance: "Leistungszustand (ECOG)",
};
