import fc from "fast-check";
import { expect, test } from "vitest";
import { machineValues } from "../../../src/fields/tumor.js";
import { agree } from "../../../src/fields/values.js";
import { findPerformance } from "../../../src/oncology/performance.js";
import { letter, read } from "./read.js";

const valuesOf = (key, text) => read(text).tumors.map((tumor) => tumor[key]);

test.for([
  ["ECOG-Status: 2", "2"],
  ["ECOG PS 0", "0"],
  ["ECOG II", "2"],
  ["Der Karnofsky-Index beträgt 70 %", "1"],
  ["KPS 100", "0"],
  ["ECOG 1-2", ""],
  ["Karnofsky 70 % - 80 %", ""],
  ["ECOG 5, ECOG 2019, ECOG > 2, ECOG 1.3.21", ""],
])("%j states the ECOG grade %j", ([text, grade]) => {
  expect(findPerformance(text).map(({ value }) => value)).toEqual(grade ? [grade] : []);
});

test("a grade is one of the scale, and lies within any text", () => {
  const piece = fc.constantFrom("ECOG", "Karnofsky", "KPS", " ", "-", ":", "%", "I", "V", "0", "1", "4", "9", "Status");
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = pieces.join("");
    for (const { start, end, value } of findPerformance(text)) {
      expect(value).toMatch(/^[0-4]$/);
      expect(text.slice(start, end)).toMatch(/^(?:ECOG|K).*[\dIV%]$/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.for([
  ["Diagnose: Magenkarzinom, ED 04/2021⏎⏎Befund: ECOG 1", "1"],
  ["Diagnose: Magenkarzinom, ED 04/2019⏎⏎Befund: ECOG 1", null],
  ["Diagnose: Magenkarzinom, ED 04/2019, ECOG 1", "1"],
  ["Diagnose: Magenkarzinom, ED 2021⏎⏎Befund: ECOG 1", null],
  ["Diagnose: Magenkarzinom⏎⏎Befund: ECOG 1", null],
  ["Diagnose: Magenkarzinom, ED 04/2019, ECOG bei Erstdiagnose 0⏎⏎Befund: ECOG 3", "0"],
  ["Diagnose: Magenkarzinom, ED 04/2021⏎⏎Bei Aufnahme Karnofsky 90 %, bei Entlassung ECOG 2.", "0"],
  ["Diagnose: Magenkarzinom, ED 04/2021⏎⏎Chemotherapie, falls ECOG 1.", null],
  ["Diagnose: Magenkarzinom, ED 04/2021⏎⏎Aufnahme zum zweiten Zyklus. ECOG 2.", null],
  ["Diagnose: Magenkarzinom, ED 04/2021⏎⏎ECOG 1. Später ECOG 3.", null],
])("in May 2021, %j gives the ECOG grade %j for the first diagnosis", ([body, grade]) => {
  expect(valuesOf("performance", letter(body))).toEqual([grade]);
});

test("an undated text is as old as its latest date", () => {
  const gradeAfter = (more) => read(`Diagnose: Magenkarzinom, ED 04/2021⏎⏎${more}Befund: ECOG 1`).tumors[0].performance;
  expect([gradeAfter(""), gradeAfter("Kontrolle 03/2023 ohne Befund.⏎⏎")]).toEqual(["1", null]);
});

test("a board's ECOG grade is that of the new tumor, not of the old one", () => {
  const text = "Tumorboard 16.04.2024⏎ECOG 1⏎Diagnosen:⏎1. Magenkarzinom, ED 04.04.2024⏎2. Prostatakarzinom, ED 2015";
  expect(valuesOf("performance", text)).toEqual(["1", null]);
});

test.for([
  ["Magenkarzinom, histologisch gesichert 03/2021", "7.1"],
  ["Magenkarzinom, ED 03/2021⏎Diagnosesicherung: Histologie", "7.1"],
  ["Magenkarzinom pT2 pN0", "7.1"],
  ["Prostatakarzinom, Gleason 3+4", "7.1"],
  ["Bronchialkarzinom, zytologisch gesichert", "5"],
  ["HCC, bildgebend gesichert", "2"],
  ["Pankreaskarzinom, ED 03/2021⏎Diagnosesicherung durch Biopsie einer Lebermetastase", "7.2"],
  ["Magenkarzinom cT2 cN0", null],
  ["Magenkarzinom, Histologie ausstehend", null],
  ["Magenkarzinom, Biopsie geplant", null],
  ["Pankreaskarzinom, gesichert in der Leberbiopsie", null],
  ["Magenkarzinom, ED 03/2019⏎04/2021 Rezidiv, histologisch gesichert", null],
  ["Ovarialkarzinom, ED 2019⏎Asziteszytologie: Verbände eines Adenokarzinoms", null],
  ["Magenkarzinom, ED 03/2019⏎Zöliakie, bioptisch gesichert", null],
])("%j gives the basis of diagnosis %j", ([text, basis]) => {
  expect(valuesOf("basis", text)).toEqual([basis]);
});

test("each tumor has its own basis, with its evidence", () => {
  const { tumors } = read("Diagnosen:⏎1. Nierenzellkarzinom links⏎2. Mammakarzinom rechts, stanzbioptisch gesichert");
  expect(tumors.map(({ evidence }) => evidence.basis?.text)).toEqual([undefined, "stanzbioptisch"]);
});

test("to fill in a basis corrects nothing, but to change a stated one does", () => {
  const [open, stated] = ["Magenkarzinom", "Magenkarzinom pT2"].map((text) => machineValues(read(text).tumors[0]));
  expect([agree(open, { ...open, basis: "9" }), agree(stated, { ...stated, basis: "5" })]).toEqual([true, false]);
});
