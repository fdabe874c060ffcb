import { expect, test } from "vitest";
import { readByRules } from "../../../src/extraction/draft.js";
import type { Mention } from "../../../src/oncology/mention.js";
import { flagsIn, letter, read, readingOf, tumorsIn } from "./read.js";

test.each([
  ["mCRPC", "C61"],
  ["HRPC", "C61"],
  ["PCa", "C61"],
  ["NSCLC", "C34"],
  ["HCC", "C22"],
  ["DLBCL", "C83"],
  ["CLL", "C91"],
  ["MGUS", "D47"],
  ["DCIS", "D05"],
  ["Blasen- CA", "C67"],
  ["Rectumcarcinom", "C20"],
  ["Prostatakarzinmo", "C61"],
  ["Hautklinik⏎MM am Rücken, Tumordicke 1,2 mm", "C43"],
  ["Hämatologie⏎MM IgG kappa", "C90"],
  ["Uterusmyom", "D25"],
  ["Nebenbefundlich fand sich ein Lipom am Rücken.", "D17"],
  ["Urothelkarzinom der Harnblase pTa", "D09"],
  ["Urothelkarzinom der Harnblase⏎Stadium: pTa G1", "D09"],
])("%s is coded %s", (text, expected) => {
  expect(tumorsIn(text)).toBe(expected);
});

test.each([
  ["Blasentumor⏎Histologie: Urothelkarzinom pT2", "C67"],
  ["Diagnose: Blasentumor⏎⏎Histologie: papilläres Urothelkarzinom pTa low grade", "D09"],
  ["Harnblasenkarzinom⏎TUR-B: Urothelkarzinom der Harnblase pTa", "D09"],
  ["Urothelkarzinom der Harnblase pT1 G3 mit begleitendem Carcinoma in situ", "C67"],
  ["Invasives Mammakarzinom links mit DCIS", "C50"],
  ["Diagnose: Sigmakarzinom⏎⏎Histologie: Mäßig differenziertes Adenokarzinom.⏎Der Darmkrebs ist entfernt.", "C18"],
  ["Diagnose: Follikuläres Lymphom⏎⏎Verlauf: Das Lymphom sprach gut an.", "C82"],
  ["Aderhautmelanom rechts⏎Lebermetastasen des bekannten Melanoms", "C69"],
  ["Nierenzellkarzinom links⏎Lungenmetastasen⏎Lokalrezidiv⏎Der Nierentumor wurde entfernt.", "C64"],
  ["Einweisung bei V.a. Magenkarzinom. Die Biopsie ergab ein Adenokarzinom.", "C16"],
  ["Ovarialkarzinom beidseits", "C56"],
])("several wordings are one tumor: %s", (text, expected) => {
  expect([tumorsIn(text), flagsIn(text)]).toEqual([expected, []]);
});

test.each([
  ["Mammakarzinom links, ED 2004⏎Mammakarzinom rechts, ED 2015", "C50 2004, C50 2015"],
  ["Mammakarzinom beidseits", "C50, C50"],
  ["Nierenzellkarzinom links und rechts", "C64, C64"],
  ["Mammakarzinom links⏎DCIS rechts", "C50, D05"],
  ["Prostatakarzinom⏎Blasentumor", "C61, D41"],
  ["Nierenzellkarzinom, Blasentumor", "C64, D41"],
  ["1. Basaliom der Nase 2012⏎2. Plattenepithelkarzinom der Kopfhaut 2018", "C44 2012, C44 2018"],
  ["1. Aderhautmelanom⏎2. Malignes Melanom", "C69, C43"],
  ["1. Prostatakarzinom⏎2. Z.n. Plattenepithelkarzinom 2009", "C61, C80 2009"],
  ["Diagnose: Adenokarzinom der Prostata⏎⏎Verlauf: Neu ist ein pulmonales Adenokarzinom.", "C61, C34"],
  ["Diagnose: CLL⏎⏎Histologie: Adenokarzinom", "C91, C80"],
  ["Kolonkarzinom⏎Kolonadenom", "C18, D12"],
])("different tumors stay apart: %s", (text, expected) => {
  expect(tumorsIn(text)).toBe(expected);
});

test.each([
  ["Es besteht ein Ösophagus/Magenkarzinom.", "C16", "code-uncertain"],
  ["Hodentumor", "D40", "behaviour-unknown"],
  ["Blasentumor", "D41", "behaviour-unknown"],
  ["Lebermetastasen", "C80", "primary-unknown"],
  ["Harnblasenkarzinom pT2⏎Ureterkarzinom links", "C67, C66", "possibly-one-tumor"],
  ["Urothelkarzinom der Harnblase⏎- TUR-B: pTa⏎- TUR-B: pT2", "C67", "possibly-several-tumors"],
  ["Anamnese: Der Vater ist verstorben. Er hatte ein Magenkarzinom.", "C16", "diagnosis-in-passing"],
  ["Befund: Im Pankreas liegt eine Raumforderung. Es bestehen Lebermetastasen.", "", "cancer-signs"],
  ["Kolonkarzinom (C50.4)", "C18", "code-contradicted"],
  ["Unsere Patientin Frau Probe⏎Diagnose: Prostatakarzinom", "C61", "sex-conflict"],
  [
    letter("Diagnose: Pneumonie⏎⏎Anamnese: Er erwähnte ein Nierenzellkarzinom und ist Raucher."),
    "C64",
    "diagnosis-in-passing",
  ],
  [
    letter("Diagnose: V.a. Magenkarzinom⏎⏎Verlauf: Das Magenkarzinom ist groß. Das Magenkarzinom blutet."),
    "C16",
    "diagnosis-doubtful",
  ],
  ["V.a. Nierenzellkarzinom", "", "suspicion-unresolved"],
  ["Prostatakarzinom⏎V.a. Nierenzellkarzinom", "C61", "suspicion-unresolved"],
  ["Mammakarzinom links⏎V.a. Mammakarzinom rechts", "C50", "suspicion-unresolved"],
  ["Infiltrierende Raumforderung im Pankreaskopf, Histologie ausstehend", "", "suspicion-unresolved"],
  ["Z.n. Operation, pT3 pN1", "", "cancer-signs"],
  ["Gleason 3+4", "", "cancer-signs"],
  ["Übelkeit nach Chemotherapie", "", "cancer-signs"],
  ["Z.n. radikaler Prostatektomie 2004", "", "cancer-signs"],
  ["Diagnose: C61", "", "cancer-signs"],
  ["Z.n. Karzinom", "", "cancer-signs"],
  ["Prostatakarzinom⏎C18.7", "C61", "mention-unaccounted"],
  ["Harnblasenkarzinom⏎Nebenbefund Gleason 6", "C67", "mention-unaccounted"],
])("a doubt is flagged: %s", (text, expected, flag) => {
  expect(tumorsIn(text)).toBe(expected);
  expect(flagsIn(text)).toContain(flag);
  expect(read(text)).toMatchObject({ status: "done", needsReview: true });
});

test.each([
  "Aufnahme bei V.a. Prostatakarzinom.⏎Histologie: Adenokarzinom der Prostata.",
  "Aufnahme bei V.a. Prostatakarzinom.⏎Histologie: kein Anhalt für Malignität.",
  "Aufnahme bei V.a. Nierenzellkarzinom links.⏎Histologie: Onkozytom der linken Niere.",
  "Prostatakarzinom, V.a. Knochenmetastasen",
  "Leistenhernie, 2. Rezidiv",
])("nothing is left open in %s", (text) => {
  expect(flagsIn(text)).toEqual([]);
});

test("a code in the text gives the terminal code", () => {
  expect(read("Mammakarzinom links (ICD-10: C 50.4)").tumors).toMatchObject([{ icd10Full: "C50.4", reasons: [] }]);
});

test.each([
  ["Mammakarzinom li.", "L"],
  ["Karzinom der rechten Mamma", "R"],
  ["Linksseitiges Nierenzellkarzinom", "L"],
  ["Glioblastom, WHO-Grad 4, rechts temporal", "R"],
  ["Z.n. Nephrektomie links bei Nierenzellkarzinom", "L"],
  ["Ovarialkarzinom bds.", "B"],
  ["Bronchialkarzinom mit Pleuraerguss links", null],
  ["Mammakarzinom, Gonarthrose rechts", null],
  ["Mammakarzinom, Lungenmetastasen beidseits", null],
  ["Prostatakarzinom beidseits", null],
])("the side in %s is %s", (text, side) => {
  expect(read(text).tumors.map((tumor) => tumor.side)).toEqual([side]);
});

test("each tumor has its own stage, grade and score, with evidence in the unaltered text", () => {
  const text =
    "1. Prostatakarzinom\n   pT2c, pN0 (0/12), cM0, Gleason 3 + 4\n2. Nierenzellkarzinom re. pT1aN0M0 G2, ED 4/16";
  const { tumors } = read(text);
  expect(tumors).toMatchObject([
    { tnm: "pT2c pN0 cM0", gleason: "3+4=7", grading: null, side: null, reportable: "yes" },
    { tnm: "pT1a N0 M0", gleason: null, grading: "G2", side: "R", firstDiagnosis: "2016-04" },
  ]);
  for (const evidence of tumors.flatMap((tumor) => Object.values(tumor.evidence))) {
    if (evidence) expect(text.slice(evidence.start, evidence.end)).toBe(evidence.text);
  }
});

test("the two sides of a bilateral tumor have their own stages", () => {
  const { tumors } = read("Mammakarzinom beidseits⏎rechts: pT2 pN1a⏎links: pT1b pN0");
  expect(tumors.map(({ side, tnm }) => `${side} ${tnm}`)).toEqual(["L pT1b pN0", "R pT2 pN1a"]);
});

test("a wording from another reader goes through the same cues, dates and sides", () => {
  const reading = readingOf("Z.n. Xanthoblax links, ED 03/2019⏎Kein Anhalt für Quorrelose");
  const extraMentions = ["Xanthoblax", "Quorrelose"].map((word): Mention => {
    const head = { start: reading.text.indexOf(word), end: reading.text.indexOf(word) + word.length };
    return { ...head, head, kind: "entity", coding: { icd10: "C64", icd10Full: "C64", alternatives: [], doubts: [] } };
  });
  const { tumors, setAside } = readByRules(reading, { extraMentions });
  expect(tumors).toMatchObject([{ tumor: { label: "Xanthoblax", firstDiagnosis: "2019-03", side: "L" } }]);
  expect(setAside).toMatchObject([{ label: "Quorrelose", reason: "excluded" }]);
});

test.each([
  ["spaces in a wording", `Karzinom${" ".repeat(200_000)}der Mamma`],
  ["one word", `Karzinom der ${"ge".repeat(100_000)}x`],
  ["accents", `a${"\u0308\u0316".repeat(100_000)}`],
  ["figures within a TNM formula", `pT1 ${"11/1".repeat(16)}! pN0 `.repeat(100)],
  ["opposite sides", "kontralaterales Mammakarzinom, ".repeat(1000)],
])(
  "a tumor is found at the end of a very long line of %s",
  (_, line) => {
    expect(tumorsIn(`${line}. Prostatakarzinom, ED 03/2019`)).toContain("C61 2019-03");
  },
  20_000,
);

test("of more tumors than can be told apart, one is flagged as several", () => {
  const list = (count: number) => Array.from({ length: count }, (_, at) => `- Basaliom, ED ${1960 + at}`).join("⏎");
  const several = (count: number) =>
    read(`Diagnosen:⏎${list(count)}`).tumors.filter(({ reasons }) => reasons.includes("possibly-several-tumors"));
  expect(several(41)).toHaveLength(0);
  expect(several(42)).toHaveLength(1);
});

test.each(["(", "1/", "kein ", "V.a. Lymphom⏎", "Basaliom 2019⏎", "Tumor pT1 G2 ED 2019, "])(
  "a long text of nothing but %j is read in time",
  (unit) => {
    expect(read(unit.repeat(60_000 / unit.length)).status).toBe("done");
  },
  20_000,
);

test.each([
  ["Prostatakarzinom⏎Diagnosesicherheit: A", ""],
  [
    "1. Plattenepithelkarzinom des linken Oberlappens, ED 2015⏎2. Adenokarzinom des linken Unterlappens, ED 2015",
    "C34 2015, C34 2015",
  ],
  ["Diagnosen:⏎CLL, ED 04/2013⏎Richter-Transformation (DLBCL) 02/2022", "C91 2013-04, C83 2022-02"],
  ["Sigmakarzinom mit Infiltration der Harnblase. Im Rektum fand sich ein Zweitkarzinom.", "C18, C20"],
  ["Es besteht ein Hypopharynxkarzinom. Es liegt im Sinus piriformis.", "C12"],
  ["Prostatakarzinom, ED M1 06/2025", "C61"],
])("%s gives %j", (text, expected) => {
  expect(tumorsIn(text)).toBe(expected);
});

test("a flag points to the words in doubt", () => {
  const words = ({ inDoubt }) => Object.entries(inDoubt).map(([reason, { text }]) => `${reason}: ${text}`);
  expect(words(read("Prostatakarzinom, Gleason 3+3=7").tumors[0])).toEqual(["detail-doubtful: Gleason 3+3=7"]);
  expect(words(read("Adenokarzinome des Zökums und des Sigmas, ED vor 2011").tumors[0])).toEqual(["date-vague: 2011"]);
  expect(words(read("Z.n. Wertheim-Operation 2003"))).toEqual(["cancer-signs: Wertheim"]);
  expect(words(read("Frau A, geb. 01.02.1950: Lipom⏎Herr B, geb. 03.04.1961: Seminom"))).toEqual([
    "several-patients: 03.04.1961",
  ]);
});
