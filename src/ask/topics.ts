// What is asked when the history of a tumor is taken: for each topic its question, how a value is read from a passage,
// and the report that would state it.
import type { Letter } from "../extraction/letter.js";
import { stagesIn } from "../fields/stages.js";
import type { FieldKey, TumorValues } from "../fields/values.js";
import { findMorphologies } from "../oncology/icdo.js";
import { findPerformance } from "../oncology/performance.js";
import { codes, isSystemic } from "../oncology/registry.js";
import { isPaired } from "../oncology/side.js";
import { daysApart } from "../text/partial-date.js";
import type { Stated } from "../text/spans.js";

/** A tumor as far as it is known. */
export interface Subject {
  tumorId: string;
  values: TumorValues;
  /** False only where the record is known to hold no operation on it. */
  mayBeOperated: boolean;
}

export interface Topic {
  /** In German, like the question and the report. */
  name: string;
  field: FieldKey;
  question: string;
  /** Wordings that its passages tend to have. */
  cues: string[];
  report: string;
  isOpen(subject: Subject, isTerminal: (code: string) => boolean): boolean;
  /** The values that a document writes out. */
  written?(letter: Letter, values: TumorValues): Stated[];
  /** By wording: the values from which the model chooses, for a passage with a cue and no written value. */
  worded?: Record<string, string>;
}

const PATHOLOGY = "Pathologiebefund der Erstdiagnose";
const RESECTION = "Pathologiebefund der Operation";
const BOARD = "Protokoll der ersten Tumorkonferenz oder Aufnahmebrief";

/** In days. An ECOG grade in a letter from further away is not that at the diagnosis. */
const SAME_WORK_UP = 92;
const hasNoTnm = codes("C70-C72 C80-C96 D10-D48");
const hasNoGrading = codes("C43 C61 C62 C70-C73 C81-C96 D03 D10-D48");

const lacks =
  (field: FieldKey, applies: (code: string, subject: Subject) => boolean = () => true) =>
  (subject: Subject): boolean =>
    subject.values[field] === null && applies(subject.values.code ?? "", subject);

const datesIn = ({ datePlaces }: Letter): Stated[] => datePlaces.filter((date) => !date.isVague && !date.isPlaceholder);

const isOfKind = (tnm: string | null, kinds: string[]): boolean => kinds.some((kind) => stagesIn(tnm).has(kind));

function stage(kinds: string[], needsOperation: boolean): Pick<Topic, "field" | "isOpen" | "written"> {
  return {
    field: "tnm",
    isOpen: ({ values, mayBeOperated }) =>
      !hasNoTnm(values.code ?? "") && !isOfKind(values.tnm, kinds) && (mayBeOperated || !needsOperation),
    written: ({ details }) => details.tnm.filter(({ value }) => value.includes("T") && isOfKind(value, kinds)),
  };
}

export const TOPICS: Topic[] = [
  {
    name: "Diagnosedatum",
    field: "firstDiagnosis",
    question: "Wann wurde der Tumor erstmals diagnostiziert?",
    cues: ["ED", "Erstdiagnose*", "*diagnostiziert*", "Diagnosestellung", "gesichert*", "bekannt", "festgestellt"],
    report: PATHOLOGY,
    isOpen: lacks("firstDiagnosis", (_, { values }) => values.dateNote !== "unknown"),
    written: datesIn,
  },
  {
    name: "Tag der ersten Gewebeprobe",
    field: "firstDiagnosis",
    question: "An welchem Tag wurde die Gewebeprobe entnommen?",
    cues: ["Entnahme*", "entnommen", "*biopsie*", "*bioptisch*", "PE", "*punktion", "Histologie"],
    report: PATHOLOGY,
    isOpen: ({ values: { firstDiagnosis, basis } }) =>
      firstDiagnosis !== null && firstDiagnosis.length < 10 && !["1", "2", "4"].includes(basis ?? ""),
    // It can only make the known date more precise.
    written: (letter, { firstDiagnosis }) =>
      datesIn(letter).filter(({ value }) => value.length === 10 && value.startsWith(firstDiagnosis ?? "")),
  },
  {
    name: "Genaue Lokalisation",
    field: "code",
    question: "Wo genau liegt der Tumor?",
    cues: ["Diagnose*", "Lokalisation", "Beurteilung"],
    report: "Endoskopie-, Bildgebungs- oder Operationsbericht",
    isOpen: ({ values: { code } }, isTerminal) => code !== null && !isTerminal(code) && !isSystemic(code),
    written: ({ mentions }, { code }) =>
      mentions.flatMap(({ start, end, status, coding: { icd10Full: value } }) =>
        status === "affirmed" && value?.startsWith(code ?? "") && !value.endsWith(".9") ? { start, end, value } : [],
      ),
  },
  {
    name: "Seite",
    field: "side",
    question: "Auf welcher Seite liegt der Tumor?",
    cues: ["links*", "rechts*", "linke*", "rechte*", "li", "re", "bds", "beidseit*"],
    report: "Endoskopie-, Bildgebungs- oder Operationsbericht",
    isOpen: lacks("side", isPaired),
    worded: { links: "L", rechts: "R", beidseitig: "B" },
  },
  {
    name: "Diagnosesicherung",
    field: "basis",
    question: "Mit welcher Untersuchung wurde der Tumor gesichert?",
    cues: ["Histo*", "*biopsie*", "*bioptisch*", "*zytolog*", "gesichert*", "Stanze*"],
    report: PATHOLOGY,
    isOpen: lacks("basis"),
    worded: {
      "Histologie oder Biopsie des Tumors": "7.1",
      "Histologie einer Metastase": "7.2",
      Zytologie: "5",
      "nur Bildgebung": "2",
    },
  },
  {
    name: "Morphologie",
    field: "morphology",
    question: "Welchen histologischen Typ hat der Tumor?",
    cues: ["Histo*", "ICD O", "Beurteilung", "Diagnose*"],
    report: PATHOLOGY,
    isOpen: lacks("morphology"),
    written: ({ reading }, { code }) =>
      findMorphologies(reading.text, code ? [code] : []).filter(({ form }) => form !== "general"),
  },
  {
    name: "Grading",
    field: "grading",
    question: "Welches Grading (G1 bis G4, low oder high grade) hat der Tumor?",
    cues: ["Grading", "*differenziert*"],
    report: PATHOLOGY,
    isOpen: lacks("grading", (code) => !hasNoGrading(code)),
    // A ward in the letterhead may be called G3 too.
    written: ({ details, mentions }) => details.grading.filter(({ end }) => end > (mentions[0]?.sentence.start ?? 0)),
    worded: {
      "gut differenziert": "G1",
      "mäßig differenziert": "G2",
      "gering differenziert": "G3",
      undifferenziert: "G4",
    },
  },
  {
    name: "Gleason",
    field: "gleason",
    question: "Wie lautet der Gleason-Score?",
    cues: ["Gleason*"],
    report: PATHOLOGY,
    isOpen: lacks("gleason", codes("C61")),
    written: ({ details }) => details.gleason,
  },
  {
    name: "Klinisches TNM",
    question: "Wie lautet das klinische TNM (cT, cN, cM)?",
    cues: ["TNM", "*stadium", "Staging"],
    report: BOARD,
    ...stage(["c"], false),
  },
  {
    name: "Pathologisches TNM",
    question: "Wie lautet das pathologische TNM (pT, pN)?",
    cues: ["TNM", "*stadium", "Histo*"],
    report: RESECTION,
    ...stage(["p", "yp"], true),
  },
  {
    name: "R-Status",
    field: "residual",
    question: "Wie lautet der R-Status (R0, R1, R2) nach der Operation?",
    cues: ["im Gesunden", "in sano", "*resektionsr*", "Absetzungsr*", "*schnittr*", "randbildend*"],
    report: RESECTION,
    isOpen: lacks("residual", (code, { mayBeOperated }) => mayBeOperated && !isSystemic(code)),
    written: ({ details }) => details.residual,
    worded: { "Ränder tumorfrei": "R0", "Tumor reicht an den Rand": "R1", "sichtbarer Resttumor": "R2" },
  },
  {
    name: "ECOG bei Diagnose",
    field: "performance",
    question: "Wie ist der Leistungszustand (ECOG oder Karnofsky)?",
    cues: ["initial*", "Erstdiagnose", "Aufnahme"],
    report: BOARD,
    isOpen: lacks("performance", (_, { values }) => values.firstDiagnosis !== null),
    written: ({ reading, dates, datePlaces }, { firstDiagnosis }) => {
      const days = dates.letter ? [dates.letter] : datePlaces.map(({ value }) => value);
      const isThen = days.length > 0 && days.every((day) => daysApart(day, firstDiagnosis ?? day) <= SAME_WORK_UP);
      return isThen ? findPerformance(reading.text) : [];
    },
  },
];
