import fc from "fast-check";
import { expect, test } from "vitest";
import { repairLine } from "../../src/documents/ocr/repair.js";
import { withReadingDoubts } from "../../src/extraction/reading-doubts.js";
import { toOutcome } from "../../src/fields/result.js";
import { read, readingOf } from "../extraction/rules/read.js";

const repaired = (line: string) => repairLine(line, [{ start: 0, end: line.length, confidence: 95 }]);

test.each([
  ["pTlc pNO (0/18) cMO RO", "pT1c pN0 (0/18) cM0 R0"],
  ["pT3 pNO0O LO VO PnO Gl", "pT3 pN0 L0 V0 Pn0 G1"],
  ["pT2NOMO, PT1 CNO", "pT2N0M0, pT1 cN0"],
  ["ED O3/2O19, ED 1l/98, seit 2O21", "ED 03/2019, ED 11/98, seit 2021"],
  ["am 12,03.2019 und 04 / 20 18", "am 12.03.2019 und 04/2018"],
  ["Gleason 3+4=7, C5O,9, C6l", "Gleason 3+4=7, C50.9, C61"],
  ["V.a, Iymphom Ii.", "V.a. lymphom li."],
])("%s is repaired without doubt", (line, text) => {
  expect(repaired(line)).toEqual({ text, doubts: [] });
});

test.each([
  ["ED 0S/2019", "ED 05/2019"],
  ["ED 201B", "ED 2018"],
  ["Gleason 4+S=9", "Gleason 4+5=9"],
])("%s is repaired by a guess, which stays doubtful", (line, text) => {
  expect(repaired(line)).toMatchObject({ text, doubts: [{ end: text.length, confidence: 0 }] });
});

test.each([
  "pTis, pTa, Stadium IIB, NO-Beatmung, CO2, HNO, MO bis FR",
  "RR 120/80, PSA 5,12 ng/ml, 1,2,10 mg, 2/12 Stanzen, Grad II/III, C5,6",
  "Z.n. TUR-B, V. a. Rezidiv, 08-10/2016, 12.03.2019",
])("%s is left as it is", (line) => {
  expect(repaired(line).text).toBe(line);
});

test("a repair changes only signs that can be confused, and its doubts lie within the line", () => {
  const signs = fc.constantFrom(..."pTNMRGC01259OlISB/., ", "ED ", "Gleason ");
  const kept = (text: string) => text.replace(/[^TNMRG29/]/g, "");
  fc.assert(
    fc.property(fc.array(signs, { minLength: 1, maxLength: 30, size: "max" }), (parts) => {
      const { text, doubts } = repaired(parts.join(""));
      expect(kept(text)).toBe(kept(parts.join("")));
      for (const { start, end } of doubts) expect(text.slice(start, end)).toMatch(/^\S+$/);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

/** Doubtful words stand in `«»`. */
function ocrFlags(marked: string, doubtfulPages: number[] = []) {
  const text = marked.replace(/[«»]/g, "");
  const doubts = [...marked.matchAll(/«(.+?)»/g)].map(({ 1: word, index }, count) => {
    const start = index - 2 * count;
    return { start, end: start + word.length, confidence: 20 };
  });
  const reading = { ...readingOf(text), ocr: { pages: [1], doubtfulPages, doubts } };
  const { tumors, warnings, needsReview } = toOutcome(withReadingDoubts(read(text), reading));
  const flags = [...tumors.flatMap(({ reasons }) => reasons), ...warnings];
  return { needsReview, flags: flags.filter((flag) => /^ocr-.*doubtful/.test(flag)) };
}

test.each([
  ["Prostatakarzinom, ED «03/2019»", "ocr-doubtful"],
  ["Prostatakarzinom, ED «0#/2?19»", "ocr-doubtful"],
  ["«Y.a.» Prostatakarzinom", "ocr-doubtful"],
  ["Mammakarzinom «links», ED 2019", "ocr-doubtful"],
  ["«Prxstafakxrzirxm»", "ocr-text-doubtful"],
  ["Gicht⏎⏎Anamnese:⏎Früher ein «Karzlnorn».", "ocr-text-doubtful"],
])("%s is flagged as %s", (diagnoses, flag) => {
  expect(ocrFlags(`Diagnosen:⏎${diagnoses}`)).toEqual({ needsReview: true, flags: [flag] });
});

test("a name that is misread with confidence gives no plain 'no tumor', with or without a heading", () => {
  expect(ocrFlags("Karzlnorn links, ED 2016")).toEqual({ needsReview: true, flags: ["ocr-text-doubtful"] });
  expect(ocrFlags("Diagnosen:⏎Serränom links, ED 2016").needsReview).toBe(true);
  expect(ocrFlags("Diagnosen:⏎Arterielle Hypertonie").needsReview).toBe(false);
});

test("a doubtful word in the prose flags nothing, and a doubtful page flags the document", () => {
  const letter = "Diagnosen:⏎Prostatakarzinom, ED 03/2019⏎⏎Anamnese:⏎Guter «Allgemeinzustand».";
  expect(ocrFlags(letter)).toEqual({ needsReview: false, flags: [] });
  expect(ocrFlags(letter, [1])).toEqual({ needsReview: true, flags: ["ocr-text-doubtful"] });
});
