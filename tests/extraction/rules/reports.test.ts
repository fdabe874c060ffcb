import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse } from "../../../src/extraction/letter.js";
import { flagsIn, read, readingOf, tumorsIn } from "./read.js";

const HEAD = "Institut für Pathologie⏎Entnahme: 02.03.2021  Eingang: 03.03.2021  Befunddatum: 08.03.2021⏎";
const RECTUM = "Material: Biopsie Rektum⏎Diagnose: Adenokarzinom, G2.";

describe("a pathology report dates a tumor in the registries' order", () => {
  test.each([
    ["sampling", `${HEAD}${RECTUM}`, "2021-03-02"],
    ["receipt", `Pathologie⏎Eingang 03.03.2021  Ausgang 08.03.2021⏎${RECTUM}`, "2021-03-03"],
    ["the report's own", `Pathologie⏎Befund vom 08.03.2021⏎${RECTUM}`, "2021-03-08"],
    [
      "sampling in the clinical note",
      `Pathologie⏎Eingang 03.03.2021⏎Klin. Angaben: Rektoskopie am 01.03.2021⏎${RECTUM}`,
      "2021-03-01",
    ],
    [
      "a form with leaders",
      `Pathologie⏎Geb./Geschl. ..: 1950-01-02⏎Entnahme ......: 2021-03-02⏎Eingang .......: 2021-03-03⏎${RECTUM}`,
      "2021-03-02",
    ],
  ])("%s", (_, text, date) => {
    expect(tumorsIn(text)).toBe(`C20 ${date}`);
  });

  test("but not a tumor that was proven before", () => {
    const text = `${HEAD}Klinische Angaben: Rektumkarzinom, ED 11/2020, Z.n. Radiochemotherapie⏎Material: Rektumresektat⏎Diagnose: Adenokarzinom des Rektums, ypT2 ypN0.`;
    expect(tumorsIn(text)).toBe("C20 2020-11");
  });
});

test("the finding outranks the clinical note, and the document is flagged", () => {
  const text = `${HEAD}Klinische Angaben: Sigmakarzinom⏎Material: Sigmaresektat⏎Diagnose: Divertikulitis. Kein Anhalt für Malignität.`;
  expect([tumorsIn(text), flagsIn(text)]).toEqual(["", ["mention-unaccounted"]]);
});

test("an addendum outranks the first report", () => {
  const first = `${HEAD}Material: Stanze Mamma links⏎Diagnose: Invasives Mammakarzinom, G2.⏎⏎`;
  expect(read(`${first}Nachtrag⏎Das Mammakarzinom ist als G3 einzustufen.`).tumors).toMatchObject([{ grading: "G3" }]);
  const revised = read(`${first}Nachtrag⏎Myoepithel erhalten. Die Diagnose wird revidiert: sklerosierende Adenose.`);
  expect(revised).toMatchObject({ tumors: [], needsReview: true });
});

test("the summary outranks a single core", () => {
  const cores = "1. Adenokarzinom der Prostata, Gleason 3+3=6⏎2. Adenokarzinom der Prostata, Gleason 4+3=7";
  const text = `Histologie der Prostata⏎${cores}⏎⏎Zusammenfassung: Prostatakarzinom, Gleason 3+4=7.`;
  expect(read(text).tumors).toMatchObject([{ gleason: "3+4=7" }]);
});

test("grade and stage go to the tumor examined, and not to one in the clinical note", () => {
  const text = `${HEAD}Klinische Angaben: Z.n. Mammakarzinom 2009⏎Material: Sigmaresektat⏎Diagnose: Adenokarzinom des Sigmas, G3, pT3 pN1a.`;
  expect(read(text).tumors).toMatchObject([
    { icd10: "C50", firstDiagnosis: "2009", grading: null, tnm: null },
    { icd10: "C18", firstDiagnosis: "2021-03-02", grading: "G3", tnm: "pT3 pN1a" },
  ]);
});

test.each([
  ["Material: 1. Hoden rechts 2. Hodenbiopsie links⏎Diagnose: 1. Seminom", "C62 R"],
  ["Material: 1) Antrum 2) Rektum⏎Diagnose:⏎1) Gastritis.⏎2) Adenokarzinom.", "C20 null"],
  ["Material: [A] Magen [B] Duodenum⏎Diagnose:⏎[A] Adenokarzinom des Magens.⏎[B] Ohne Befund.", "C16 null"],
])("specimen numbers tie material to findings: %s", (text, expected) => {
  expect(read(text).tumors.map(({ icd10, side }) => `${icd10} ${side}`)).toEqual([expected]);
});

test("the parts and specimens of any report lie in order within its text", () => {
  const pieces = [
    HEAD,
    "Material:",
    "Diagnose:",
    "Nachtrag",
    "Zusammenfassung:",
    "Klin.:",
    "1.",
    "2)",
    "[A]",
    "1.-3.",
    "⏎",
    "Karzinom",
    "Magen",
    "01.02.2021",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40 }), (some) => {
      const reading = readingOf(some.join(" "));
      const { parts, specimens } = analyse(reading).report;
      for (const spans of [parts, specimens]) {
        const edges = [0, ...spans.flatMap(({ start, end }) => [start, end]), reading.text.length];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      }
    }),
    { seed: 15, numRuns: 300 },
  );
});

test.each([
  [
    "Material: 1. Mamma links 2. Mamma rechts⏎Diagnose: 1. Mammakarzinom, pT2. 2. Lobuläres Mammakarzinom, pT1b.",
    ["C50.9 L pT2", "C50.9 R pT1b"],
  ],
  [
    "Material: Kolon⏎Diagnose: 1. Adenokarzinom des Sigmas, pT3. 2. Adenokarzinom des Colon ascendens, pT1.",
    ["C18.7 null pT3", "C18.2 null pT1"],
  ],
  [
    "Material: Haut⏎Diagnose: 1. Basalzellkarzinom der Nase. 2. Plattenepithelkarzinom der Wangenhaut.",
    ["C44.3 null null", "C44.3 null null"],
  ],
])("two specimens may hold two tumors of one code: %s", (body, expected) => {
  expect(read(`${HEAD}${body}`).tumors.map(({ icd10Full, side, tnm }) => `${icd10Full} ${side} ${tnm}`)).toEqual(
    expected,
  );
});

test.each([
  [
    "Pathologie⏎Eingang: 12.03.2024⏎Material: Magenbiopsie (vgl. Vorbefund vom 05.06.2021)⏎Diagnose: Magenkarzinom.",
    "C16 2024-03-12",
  ],
  [`${HEAD}Material: Rektum⏎Diagnose: Residuelles Adenokarzinom des Rektums, ypT2 ypN0.`, "C20"],
  [
    `${HEAD}Material: Rektum⏎Diagnose: Rektumkarzinom.⏎Nachtrag: Die Diagnose wird im Grading korrigiert: G3`,
    "C20 2021-03-02",
  ],
])("%s gives %s", (text, expected) => {
  expect(tumorsIn(text)).toBe(expected);
});

test("a carcinoma in the liver may be a metastasis", () => {
  expect(
    flagsIn(`${HEAD}Material: Leberstanze⏎Diagnose: Lebergewebe mit Infiltraten eines Plattenepithelkarzinoms.`),
  ).not.toEqual([]);
});
