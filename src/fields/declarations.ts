// The values of a tumor, in the order of the editor. The codes of choices are those of oBDS 3.0.4.
// docs/development/adding-a-field.md shows how to add one.
import { findGleasonScores } from "../oncology/gleason.js";
import { findTnm } from "../oncology/tnm.js";
import { findGradings } from "../oncology/tnm-grades.js";
import type { Field } from "./field.js";

export const FIELDS = {
  label: { label: "Bezeichnung", kind: "text", maxLength: 10_000, find: "with-tumor", merge: "identifying" },
  code: {
    label: "Endständiger ICD-10-Code",
    kind: "icd10",
    find: "with-tumor",
    merge: "identifying",
    required: "always",
  },
  firstDiagnosis: {
    label: "Diagnosedatum",
    kind: "date",
    find: "with-tumor",
    merge: "identifying",
    required: "always",
  },
  /** `estimated`: not even the year is certain. `unknown`: a person has looked, and there is no date. */
  dateNote: {
    label: "Vermerk zum Datum",
    kind: "choice",
    choices: { estimated: "geschätzt", unknown: "unbekannt" },
    merge: "identifying",
  },
  side: {
    label: "Seitenlokalisation",
    kind: "choice",
    choices: { L: "links", R: "rechts", B: "beidseitig", M: "Mittellinie", U: "unbekannt", T: "trifft nicht zu" },
    unknown: "U",
    find: "with-tumor",
    merge: "identifying",
    required: "for-paired-organs",
  },
  basis: {
    label: "Diagnosesicherung",
    kind: "choice",
    choices: {
      "1": "klinisch, nur körperliche Untersuchung",
      "2": "klinische Diagnostik",
      "4": "spezifische Tumormarker",
      "5": "Zytologie",
      "7.1": "Histologie des Primärtumors",
      "7.2": "Histologie einer Metastase",
      "7.3": "Histologie der Autopsie",
      "8": "zytogenetischer oder molekularer Test",
      "9": "unbekannt",
    },
    unknown: "9",
    find: "with-diagnosis",
    merge: { best: ["7.1", "7.2", "7.3", "8", "5", "4", "2", "1"] },
    required: "always",
  },
  performance: {
    label: "Leistungszustand (ECOG)",
    column: "ECOG",
    kind: "choice",
    isScale: true,
    choices: {
      "0": "uneingeschränkt aktiv",
      "1": "leichte Arbeit möglich",
      "2": "gehfähig, nicht arbeitsfähig",
      "3": "begrenzte Selbstversorgung",
      "4": "völlig pflegebedürftig",
      U: "unbekannt",
    },
    unknown: "U",
    find: "with-diagnosis",
    merge: "earliest",
    required: "always",
  },
  /** The stated T, N and M with their prefixes: `pT2a pN0 cM0`. */
  tnm: { label: "TNM", kind: "text", maxLength: 200, find: { pattern: findTnm }, merge: "staged" },
  /** `G1` to `G4`, or `H` and `L` for high and low grade. A ward in the letterhead may be called G3 too. */
  grading: {
    label: "Grading",
    kind: "text",
    maxLength: 20,
    find: { pattern: findGradings, afterMention: true },
    merge: "fullest",
  },
  /** `3+4=7`, or `7` where only the sum is stated. */
  gleason: {
    label: "Gleason",
    kind: "text",
    maxLength: 20,
    find: { pattern: findGleasonScores, category: "C61" },
    merge: "fullest",
  },
  residual: {
    label: "R-Status",
    kind: "choice",
    choices: { R0: "kein Resttumor", R1: "mikroskopischer Rest", R2: "makroskopischer Rest", RX: "nicht beurteilbar" },
    isScale: true,
    find: { wordList: "fields/residual", afterMention: true },
    merge: "unanimous",
  },
  /** ICD-O-3, such as `8140/3`. Later letters often name a tumor less exactly than the first report. */
  morphology: { label: "Morphologie (ICD-O)", kind: "text", maxLength: 10, find: "with-diagnosis", merge: "earliest" },
  /** ICD-O-3, such as `C61.9`. */
  topography: { label: "Topographie (ICD-O)", kind: "text", maxLength: 10, find: "with-diagnosis", merge: "unanimous" },
  reportReason: {
    label: "Meldebegründung",
    kind: "choice",
    choices: {
      I: "informiert, kein Widerspruch",
      A: "ausnahmsweise nicht informiert",
      D: "ohne Patientenkontakt",
      W: "Widerspruch",
      V: "verstorben",
    },
    merge: "fullest",
  },
  ownService: {
    label: "Eigene Leistung",
    kind: "choice",
    choices: { J: "ja", N: "nein", U: "unbekannt" },
    unknown: "U",
    merge: "fullest",
  },
} as const satisfies Record<string, Field>;
