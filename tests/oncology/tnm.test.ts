import fc from "fast-check";
import { expect, test } from "vitest";
import { findGleasonScores } from "../../src/oncology/gleason.js";
import { findTnm } from "../../src/oncology/tnm.js";
import { findGradings } from "../../src/oncology/tnm-grades.js";
import type { Stated } from "../../src/text/spans.js";

const values = (stated: Stated[]): string[] => stated.map(({ value }) => value);

test.each([
  ["pT2a pN0 (0/12) L0 V0 R0 cM0", ["pT2a pN0 cM0"]],
  ["pT1c(m), pN1mi (1/3 sn), G2, M0", ["pT1c(m) pN1mi M0"]],
  ["T3N1M0", ["T3 N1 M0"]],
  ["pT2G3N0Mx", ["pT2 N0 Mx"]],
  ["pT-3c, G-3, pN-2b", ["pT3c pN2b"]],
  ["cT3 cN+, danach ypT0 ypN0", ["cT3 cN+", "ypT0 ypN0"]],
  ["KOLONKARZINOM PT4A PN2B CM0", ["pT4a pN2b cM0"]],
  ["zungen-ca pt1 pn0", ["pT1 pN0"]],
  ["pT1c L0 Pn0 pN0", ["pT1c pN0"]],
  ["pT3b, Gleason-Score 4+5=9, R1, pN1 (2/14), M0", ["pT3b pN1 M0"]],
  ["ypT0/is ypN0", ["ypT0 ypN0"]],
  ["mrT3b mrN1 c M0", ["mrT3b mrN1 cM0"]],
  ["superior pT2 pN0", ["pT2 pN0"]],
  ["Blasenkarzinom T4", ["T4"]],
  ["Z.n. PTA, CTX und CT", []],
  ["rpTa", ["rpTa"]],
  ["Stadium T2", ["T2"]],
  ["T1c", ["T1c"]],
  ["cM1b (OSS)", ["cM1b"]],
  ["fT3 und fT4 normal, T3 erniedrigt", []],
  ["in der T2-Wichtung", []],
  ["Verschluss des M1-Segments", []],
  ["Ramipril N3", []],
  ["N18.3, M10.0, T81.4", []],
])("the TNM formulas in %s", (text, expected) => {
  expect(values(findTnm(text))).toEqual(expected);
});

test("a formula is read back whatever separates its parts", () => {
  const part = (letter: string, categories: string) =>
    fc
      .tuple(fc.constantFrom("", "c", "p", "yp"), fc.constantFrom(...categories.split(" ")))
      .map((both) => both.join(letter));
  const parts = fc.tuple(part("T", "is a X 0 1 1b1 1mi 2a 4d"), part("N", "X 0 1 2b 3"), part("M", "X 0 1 1c"));
  fc.assert(
    fc.property(parts, fc.constantFrom(" ", ", ", "\n", " (0/3) ", " G2 "), (formula, gap) => {
      const written = formula.join(gap);
      expect(findTnm(`Karzinom ${written}, R0`)).toEqual([
        { start: 9, end: 9 + written.length, value: formula.join(" ") },
      ]);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test.each([
  ["G2", ["G2"]],
  ["pT1G3", ["G3"]],
  ["G 2-3", ["G3"]],
  ["Grading: II", ["G2"]],
  ["Niereninsuffizienz G3a", []],
  ["G2 P1", []],
  ["G20.1", []],
])("the grades in %s", (text, expected) => {
  expect(values(findGradings(text))).toEqual(expected);
});

test.each([
  ["Gleason 3+4=7a", "3+4=7"],
  ["Gleason-Score: 7b (4 + 3)", "4+3=7"],
  ["Gleason (5+5)", "5+5=10"],
  ["Gleason Score 10", "10"],
  ["GS 6", "6"],
])("%s is %s", (text, expected) => {
  expect(values(findGleasonScores(text))).toEqual([expected]);
});

/** A `?` marks a doubtful value. */
const marked = (stated: Stated[]): string =>
  stated.map(({ value, isDoubtful }) => value + (isDoubtful ? "?" : "")).join(" | ");

test.each([
  ["cT3cN2bcM0", "cT3 cN2b cM0"],
  ["cT4cN2cM0", "cT4 cN2 cM0"],
  ["cT1cN0M0", "cT1c N0 M0"],
  ["T2N2cM0", "T2 N2c M0"],
  ["pT1cpN1cM0", "pT1c pN1 cM0"],
  ["cT4 cN3 cM1c2", "cT4 cN3 cM1c2"],
  ["pT2 (m) pN0(i+)(sn) (0/2) cM0", "pT2(m) pN0(i+)(sn) cM0"],
  ["pT1bm pN0sn", "pT1b(m) pN0(sn)"],
  ["pT4b pN3 cM1c(1)", "pT4b pN3 cM1c(1)"],
  ["cT2-3 cN0-1 cM0", "cT2-3 cN0-1 cM0"],
  ["uT3/T4 uN+", "uT3-4 uN+"],
  ["pT2 pN1-2/14", "pT2 pN1"],
  ["pT1 pNo cMo", "pT1 pN0 cM0"],
  ["T2NoMo", "T2 N0 M0"],
  ["pT2 pN0, Mo 12.03.", "pT2 pN0"],
  ["No Mo", ""],
  ["pt2pn1m0", "pT2 pN1 M0"],
  ["PT2APN0CM0", "pT2a pN0 cM0"],
  ["cT4 cN2 M1HEP", "cT4 cN2 M1"],
  ["pT2 pN0, 2021 pM1", "pT2 pN0 | pM1"],
])("%s is kept whole", (text, expected) => {
  expect(marked(findTnm(text))).toBe(expected);
});

test.each([
  ["pT2 pN7", "pT2?"],
  ["pTl pN0 cM0", "pN0 cM0?"],
  ["pT3 pN1 M?", "pT3 pN1?"],
  ["pT3 bei freier Nierenvene, pN1", "pT3? | pN1"],
  ["cT2cN1", "cT2 cN1?"],
])("%s is read only in part, or by a guess, and says so", (text, expected) => {
  expect(marked(findTnm(text))).toBe(expected);
});

test.each([
  ["Urothelkarzinom pTa high grade", "H"],
  ["Low-grade-Liposarkom", "L"],
  ["Urothelkarzinom, low grade (G2)", "G2"],
  ["daneben High-grade-PIN", ""],
  ["Adenom mit intraepithelialer Neoplasie, low grade", ""],
  ["Low-grade-Protheseninfekt", ""],
])("the grade in words in %s", (text, expected) => {
  expect(marked(findGradings(text))).toBe(expected);
});

test.each([
  ["GS 7b", "4+3=7"],
  ["Gleason 7a", "3+4=7"],
  ["Gleason vier plus fünf gleich neun", "4+5=9"],
  ["Gleason-Score sechs", "6"],
  ["Anteil Gleason 5: 10 %", ""],
  ["30 % Gleason 4", ""],
  ["Gleason 8 (40 % der Stanze)", "8"],
  ["Gleason 3+3=7", "3+3=7?"],
  ["Gleason 7a (4+3)", "4+3=7?"],
])("the Gleason score in %s", (text, expected) => {
  expect(marked(findGleasonScores(text))).toBe(expected);
});
