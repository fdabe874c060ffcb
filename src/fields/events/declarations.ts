// The kinds of event and their values, in the order of the timeline and the editor. The codes are those of oBDS 3.0.4.
import { FIELDS } from "../declarations.js";
import { COMPLICATIONS } from "./complications.js";
import type { EventField, EventKindDeclaration } from "./kind.js";
import { TARGETS } from "./targets.js";

const scale = <const Code extends string>(label: string, ...codes: Code[]) =>
  ({
    label,
    kind: "choice",
    isScale: true,
    choices: Object.fromEntries(codes.map((code) => [code, ""])) as Record<Code, string>,
  }) as const;
const count = (label: string) => ({ label, kind: "number", isWhole: true }) as const;
const measure = (label: string, unit: string) => ({ label, kind: "number", unit }) as const;
const receptor = (label: string) =>
  ({ label, kind: "choice", choices: { P: "positiv", N: "negativ", U: "unbekannt" }, organ: "breast" }) as const;

const YES_NO = { J: "ja", N: "nein", U: "unbekannt" } as const;
const THERAPY_TYPES = {
  CH: "Chemotherapie",
  HO: "Hormontherapie",
  IM: "Immun- oder Antikörpertherapie",
  ZS: "zielgerichtete Therapie",
  CI: "Chemo- und Immuntherapie",
  CZ: "Chemo- und zielgerichtete Therapie",
  CIZ: "Chemo-, Immun- und zielgerichtete Therapie",
  IZ: "Immun- und zielgerichtete Therapie",
  SZ: "Stammzelltransplantation",
  AS: "Active Surveillance",
  WS: "Wait and see",
  WW: "Watchful Waiting",
  SO: "Sonstiges",
} as const;
const INTENTIONS = { K: "kurativ", P: "palliativ", S: "sonstiges", X: "keine Angabe" } as const;
const RELATIONS = {
  O: "ohne Bezug zu einer OP",
  A: "adjuvant",
  N: "neoadjuvant",
  I: "intraoperativ",
  S: "sonstiges",
} as const;
const END_REASONS = {
  E: "reguläres Ende",
  A: "Nebenwirkungen",
  P: "Progress",
  V: "Ablehnung",
  T: "Tod",
  S: "sonstiges",
  U: "unbekannt",
} as const;
const STATUSES = {
  K: "kein Tumor",
  T: "Resttumor",
  N: "unverändert",
  P: "Progress",
  R: "Rezidiv",
  F: "fraglich",
  U: "unbekannt",
  X: "keine Angabe",
} as const;

const ownService = { label: FIELDS.ownService.label, kind: "choice", choices: YES_NO } as const satisfies EventField;
const reported = { ownService: { ...ownService, isRequired: true } } as const;
const psa = { ...measure("PSA", "ng/ml"), organ: "prostate" } as const;
const IF_SEVERE = { with: "sideEffects", among: ["3", "4", "5"] } as const;
const sideEffects = {
  sideEffects: {
    label: "Nebenwirkungen (höchster Grad)",
    kind: "choice",
    choices: {
      K: "keine",
      "1": "mild",
      "2": "moderat",
      "3": "schwer",
      "4": "lebensbedrohlich",
      "5": "tödlich",
      U: "unbekannt",
    },
    unknown: "U",
    isRequired: true,
  },
  sideEffect: { label: "Art der Nebenwirkung", kind: "text", isWording: true, isRequired: IF_SEVERE },
  ctcae: { ...scale("CTCAE-Version", "4", "4.03", "5.0", "Sonstige"), isRequired: IF_SEVERE },
} as const;
const RESIDUALS = ["R0", "R1", "R2", "R1(is)", "R1(cy+)", "RX", "U"] as const;
const IF_CONTACT = { with: "application", among: ["Kontakt"] } as const;

export const EVENTS = {
  histology: {
    label: "Histologie",
    slackDays: 21,
    values: {
      morphology: {
        label: "Morphologie",
        kind: "text",
        pattern: "^\\d{4}/\\d$",
        example: "8140/3",
        vague: ["8000/3", "8010/3"],
      },
      topography: { label: "Topographie", kind: "text", pattern: "^C\\d\\d\\.\\d\\d?$", example: "C61.9" },
      grading: {
        ...scale("Grading", "G0", "G1", "G2", "G3", "G4", "GX", "L", "M", "H", "B", "U", "T"),
        unknown: "U",
        isRequired: true,
      },
      nodesExamined: count("Lymphknoten untersucht"),
      nodesPositive: count("Lymphknoten befallen"),
      sentinelsExamined: count("Sentinel untersucht"),
      sentinelsPositive: count("Sentinel befallen"),
      gleason: { label: "Gleason", kind: "text", example: "3+4=7", organ: "prostate" },
      gleasonFrom: {
        label: "Gleason aus",
        kind: "choice",
        choices: { S: "Stanze", O: "Operation", U: "unbekannt" },
        organ: "prostate",
      },
      coresTaken: { ...count("Stanzen entnommen"), organ: "prostate" },
      coresPositive: { ...count("Stanzen befallen"), organ: "prostate" },
      coreShare: { ...measure("Stärkster Befall einer Stanze", "%"), organ: "prostate" },
      estrogen: receptor("Östrogenrezeptor"),
      progesterone: receptor("Progesteronrezeptor"),
      her2: receptor("HER2"),
      invasiveSize: { ...measure("Größe invasiv", "mm"), organ: "breast" },
      dcisSize: { ...measure("Größe DCIS", "mm"), organ: "breast" },
      aboralMargin: { ...measure("Abstand aboral", "mm"), organ: "bowel" },
      circumferentialMargin: { ...measure("Abstand zirkumferentiell", "mm"), organ: "bowel" },
      tmeQuality: {
        label: "Qualität der TME",
        kind: "choice",
        choices: {
          "1": "gut",
          "2": "moderat",
          "3": "schlecht",
          P: "PME",
          L: "lokale Exzision",
          A: "andere Operation",
          U: "unbekannt",
        },
        organ: "bowel",
      },
      ras: {
        label: "RAS",
        kind: "choice",
        choices: { W: "Wildtyp", M: "mutiert", N: "nicht untersucht", U: "unbekannt" },
        organ: "bowel",
      },
      thickness: { ...measure("Tumordicke", "mm"), organ: "melanoma" },
      safetyMargin: { ...measure("Sicherheitsabstand", "mm"), organ: "melanoma" },
      ulceration: { label: "Ulzeration", kind: "choice", choices: YES_NO, organ: "melanoma" },
      ownService,
    },
  },
  stage: {
    label: "Stadium",
    slackDays: 62,
    values: {
      tnm: { label: "TNM", kind: "text", example: "pT2 pN0 cM0" },
      lymphatic: scale("L", "L0", "L1", "LX"),
      venous: scale("V", "V0", "V1", "V2", "VX"),
      perineural: scale("Pn", "Pn0", "Pn1", "PnX"),
      serum: scale("S", "S0", "S1", "S2", "S3", "SX"),
      uicc: { label: "UICC", kind: "text" },
      system: { label: "Andere Klassifikation", kind: "text" },
      systemStage: { label: "Deren Stadium", kind: "text" },
      psa,
      menopause: {
        label: "Menopause",
        kind: "choice",
        choices: { "1": "prä- oder perimenopausal", "3": "postmenopausal", U: "unbekannt" },
        organ: "breast",
      },
      rectumHeight: { ...measure("Höhe ab Anokutanlinie", "cm"), organ: "bowel" },
      ldh: { ...measure("LDH", "U/l"), organ: "melanoma" },
      ownService,
    },
  },
  metastasis: {
    label: "Fernmetastase",
    slackDays: Infinity,
    values: {
      site: {
        label: "Ort",
        kind: "choice",
        choices: {
          PUL: "Lunge",
          OSS: "Knochen",
          HEP: "Leber",
          BRA: "Hirn",
          LYM: "ferne Lymphknoten",
          MAR: "Knochenmark",
          PLE: "Pleura",
          PER: "Peritoneum",
          ADR: "Nebenniere",
          SKI: "Haut",
          OTH: "andere Organe",
          GEN: "generalisiert",
        },
        isRequired: true,
        tellsApart: true,
      },
      ownService,
    },
  },
  operation: {
    label: "Operation",
    slackDays: 2,
    values: {
      procedure: { label: "Eingriff", kind: "text", isWording: true },
      ops: {
        label: "OPS",
        kind: "list",
        pattern: "^[135689]-\\d\\d[\\da-hjkm-z](?:\\.[\\da-hjkmnp-z]{1,2})?[RLB]?$",
        example: "5-604.52",
        isRequired: true,
      },
      intention: {
        label: "Intention",
        kind: "choice",
        choices: { ...INTENTIONS, D: "diagnostisch", R: "Revision" },
        unknown: "X",
        isRequired: true,
      },
      residual: scale("R-Status", ...RESIDUALS),
      overallResidual: scale("R-Status mit Metastasen", ...RESIDUALS),
      complications: {
        label: "Komplikationen",
        kind: "choice",
        choices: { N: "keine", J: "ja", U: "unbekannt" },
        unknown: "U",
        isRequired: true,
      },
      complicationKinds: {
        label: "Art der Komplikationen",
        kind: "list",
        choices: COMPLICATIONS,
        isRequired: { with: "complications", among: ["J"] },
      },
      urgency: {
        label: "Art des Eingriffs",
        kind: "choice",
        choices: { E: "elektiv", N: "Notfall", U: "unbekannt" },
        organ: "bowel",
      },
      leak: {
        label: "Anastomoseninsuffizienz",
        kind: "choice",
        choices: { K: "keine oder Grad A", B: "Grad B", C: "Grad C", U: "unbekannt" },
        organ: "bowel",
      },
      asa: { ...scale("ASA", "1", "2", "3", "4", "5"), organ: "bowel" },
      ...reported,
    },
  },
  radiotherapy: {
    label: "Strahlentherapie",
    slackDays: 45,
    hasEnd: true,
    values: {
      target: { label: "Zielgebiet", kind: "choice", choices: TARGETS, isRequired: true },
      targetSide: { ...FIELDS.side, label: "Seite des Zielgebiets", isRequired: true },
      totalDose: measure("Gesamtdosis", "Gy"),
      singleDose: measure("Einzeldosis", "Gy"),
      application: {
        label: "Applikationsart",
        kind: "choice",
        choices: { Perkutan: "perkutan", Kontakt: "Brachytherapie", Metabolisch: "metabolisch", Sonstige: "sonstige" },
        unknown: "Sonstige",
        isRequired: true,
      },
      boost: {
        label: "Boost",
        kind: "choice",
        choices: { J: "ja", SIB: "simultan integriert", SEQ: "sequentiell", KON: "konkomitant", N: "nein" },
      },
      withChemo: { label: "Radiochemotherapie", kind: "choice", choices: { RCJ: "ja", RCN: "nein" } },
      contactKind: {
        label: "Art der Brachytherapie",
        kind: "choice",
        choices: { I: "interstitiell", K: "endokavitär" },
        isRequired: IF_CONTACT,
      },
      doseRate: { ...scale("Dosisleistung", "HDR", "LDR", "PDR"), isRequired: IF_CONTACT },
      metabolicKind: {
        label: "Art der metabolischen Therapie",
        kind: "choice",
        choices: { SIRT: "SIRT", PRRT: "PRRT", PSMA: "PSMA", RJT: "Radiojod", RIT: "Radioimmun", M: "sonstige" },
        isRequired: { with: "application", among: ["Metabolisch"] },
      },
      intention: {
        label: "Intention",
        kind: "choice",
        choices: { ...INTENTIONS, O: "lokal kurativ bei Oligometastasen" },
        unknown: "X",
        isRequired: true,
      },
      relation: { label: "Stellung zur OP", kind: "choice", choices: { ...RELATIONS, Z: "additiv" }, isRequired: true },
      endReason: {
        label: "Grund des Endes",
        kind: "choice",
        choices: { ...END_REASONS, F: "volle Dosis, mit Pause" },
        unknown: "U",
        isRequired: "once-ended",
      },
      ...sideEffects,
      ...reported,
    },
  },
  "systemic-therapy": {
    label: "Systemtherapie",
    slackDays: 62,
    hasEnd: true,
    values: {
      substances: { label: "Substanzen", kind: "list", example: "Fluorouracil, Oxaliplatin", tellsApart: true },
      protocol: { label: "Protokoll", kind: "text", isWording: true },
      therapyType: { label: "Therapieart", kind: "choice", choices: THERAPY_TYPES, isRequired: true },
      intention: { label: "Intention", kind: "choice", choices: INTENTIONS, unknown: "X", isRequired: true },
      relation: { label: "Stellung zur OP", kind: "choice", choices: RELATIONS, isRequired: true },
      endReason: {
        label: "Grund des Endes",
        kind: "choice",
        choices: { ...END_REASONS, R: "regulär, mit reduzierter Dosis", W: "regulär, mit Substanzwechsel" },
        unknown: "U",
        isRequired: "once-ended",
      },
      ...sideEffects,
      ...reported,
    },
  },
  course: {
    label: "Verlauf",
    slackDays: 21,
    values: {
      status: {
        label: "Tumorstatus",
        kind: "choice",
        choices: {
          V: "Vollremission",
          R: "Vollremission mit Residuen",
          T: "Teilremission",
          B: "klinische Besserung",
          K: "keine Änderung",
          P: "Progression",
          D: "divergentes Geschehen",
          Y: "Rezidiv",
          U: "nicht beurteilbar",
          X: "keine Angabe",
        },
        isRequired: true,
      },
      localStatus: { label: "Primärtumor", kind: "choice", choices: STATUSES },
      nodeStatus: { label: "Lymphknoten", kind: "choice", choices: STATUSES },
      distantStatus: { label: "Fernmetastasen", kind: "choice", choices: STATUSES },
      performance: { ...FIELDS.performance, label: "ECOG", isRequired: true },
      psa,
      ...reported,
    },
  },
  board: {
    label: "Tumorkonferenz",
    slackDays: 0,
    values: {
      boardType: {
        label: "Typ",
        kind: "choice",
        choices: {
          praeth: "prätherapeutisch",
          postop: "postoperativ",
          postth: "posttherapeutisch",
          ther: "Therapieplanung ohne Konferenz",
        },
        isRequired: true,
      },
      recommendations: {
        label: "Empfehlung",
        kind: "list",
        choices: { OP: "Operation", ST: "Strahlentherapie", ...THERAPY_TYPES, KW: "keine weitere Therapie" },
      },
      patientDeviates: {
        label: "Abweichung auf Wunsch des Patienten",
        kind: "choice",
        choices: YES_NO,
        unknown: "U",
        isRequired: { with: "recommendations" },
      },
      ...reported,
    },
  },
  death: {
    label: "Tod",
    slackDays: Infinity,
    values: {
      tumorRelated: { label: "Tumorbedingt", kind: "choice", choices: YES_NO, unknown: "U", isRequired: true },
      causes: {
        label: "Todesursachen (ICD-10)",
        kind: "list",
        pattern: "^[A-Z]\\d\\d(?:\\.\\d\\d?)?$",
        example: "C20",
      },
      ...reported,
    },
  },
} as const satisfies Record<string, EventKindDeclaration>;
