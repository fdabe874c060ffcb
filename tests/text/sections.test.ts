import fc from "fast-check";
import { expect, test } from "vitest";
import type { SectionKind } from "../../src/text/reading.js";
import { findSections } from "../../src/text/sections.js";
import { textsOf } from "../documents/make-pdf.js";

const found = (text: string, kind: SectionKind = "diagnosis"): string[] =>
  textsOf({ text, sections: findSections(text) }, kind);

test.each([
  "Diagnosen",
  "Diagnose(n):",
  "Diagnose/n",
  "HAUPT- UND NEBENDIAGNOSEN",
  "Onkologische Diagnose",
  "Diagnosen und Verlauf",
  "1. Diagnosen (ICD-10):",
  "Diagnosen nach ICD-10-GM 2023",
  "Diagnosen bei Entlassung",
  "Entlassungsdiagnose",
  "D i a g n o s e n :",
  "Diagnose: Gicht",
  "Diagnosen\tGicht",
  "Diagnosen Gicht",
  "Es ergaben sich bei uns folgende Diagnosen:",
])("%j heads the diagnoses", (heading) => {
  expect(found(`Klinik\n\n${heading}\nSeminom\n\nAnamnese:\nSchwellung`)).toEqual([`${heading}\nSeminom`]);
});

test.each([
  "Diagnostik:",
  "diagnostische Laparoskopie",
  "Erstdiagnose 03/2019",
  "Erstdiagnose: 03/2019",
  "Datum der Diagnose: 03/2019",
  "Differentialdiagnose: Lymphom",
  "Diagnose eines Seminoms im Mai",
  "Der Befund sichert die\nDiagnose",
  "Diagnose.",
])("%j does not head the diagnoses", (line) => {
  expect(found(`${line}\nSeminom`)).toEqual([]);
});

test.each([
  ["blank lines", "Seminom\n\n\nGicht"],
  ["an entry's labels", "Seminom\nHistologie: klassisch\nTNM: pT1\n\nStadium:\nI\nErstdiagnose: 03/2019"],
  ["a therapy inside a numbered entry", "1. Seminom\nTherapie: Ablatio\n2. Gicht"],
  ["a therapy that is set off inside a numbered entry", "1. Seminom\n\nTherapie:\nAblatio\n\n2. Gicht"],
  ["a therapy between bullets", "- Seminom\nTherapie: Ablatio\n- Gicht"],
  ["a therapy between tumors", "Seminom\nTherapie: Ablatio\nNSCLC"],
  ["a therapy between blocks of tumors", "Seminom\n\nTherapie:\nAblatio\n\nMelanom am Rücken"],
  ["a dated event", "Seminom\nOP 04/2019: Ablatio\nGicht"],
  ["an allergy among the entries", "1. Gicht\n2. Allergie: Penicillin\n3. Seminom"],
  ["an allergy before a tumor", "Gicht\nAllergien: Penicillin\nSeminom"],
  ["a remark on the family", "Gicht\nPositive Familienanamnese\nSeminom"],
  ["an unknown label", "Gicht\n\nUrologisch:\nSeminom"],
])("the diagnoses run on over %s", (_, entries) => {
  expect(found(`Diagnosen:\n${entries}\n\nAnamnese:\nSchwellung`)).toEqual([`Diagnosen:\n${entries}`]);
});

test.each([
  "\nTherapie: Ablatio",
  "\n\nTherapie:\n1. Ablatio\n2. Carboplatin",
  "\n\n2. Anamnese\nSchwellung",
  "\nKörperlicher Untersuchungsbefund\nunauffällig",
  "\nFamilienanamnese: Vater Darmkrebs,\nMutter Melanom",
  "\nSehr geehrter Herr Kollege,",
  "\nSehr\u00A0geehrte Frau Kollegin,",
  "\n\nDer Patient\nstellte sich mit einer Schwellung vor.",
  "\n\nMit freundlichen Grüßen",
])("the diagnoses end before %j", (rest) => {
  expect(found(`Diagnosen:\n1. Seminom${rest}`)).toEqual(["Diagnosen:\n1. Seminom"]);
});

test("a diagnosis may be given as a sentence", () => {
  const text = "Diagnose:\n\nEs zeigt sich ein Seminom.";
  expect(found(text)).toEqual([text]);
});

test.each([
  "Familienanamnese:",
  "FAMILIENANAMNESE",
  "Sozial- und Familienanamnese",
  "Familien- und Sozialanamnese",
  "Fam.-Anamnese:",
])("%j heads the family history, which ends with the relatives", (heading) => {
  const history = `${heading}\nVater: Darmkrebs\n\nMutter: Melanom`;
  expect(found(`${history}\n\nSeminom links`, "family-history")).toEqual([history]);
});

test("a history of both the patient and the family is not the family's", () => {
  expect(found("Eigen- und Familienanamnese:\nSeminom 2016", "family-history")).toEqual([]);
});

test("sections are in order and hold every character but white space", () => {
  const part = fc.constantFrom(
    "Diagnosen",
    "Familienanamnese",
    "Therapie",
    ":",
    "1. ",
    "2. ",
    "- ",
    "\n",
    "\r\n",
    "\t",
    " ",
    "Seminom",
  );
  fc.assert(
    fc.property(
      fc.array(fc.oneof(part, part, fc.string({ unit: "binary", maxLength: 3 })), { size: "medium" }),
      (parts) => {
        const text = parts.join("");
        let end = 0;
        for (const section of findSections(text)) {
          expect(section.start).toBeGreaterThanOrEqual(end);
          expect(text.slice(end, section.start).trim()).toBe("");
          expect(section.heading?.end ?? section.start).toBeLessThanOrEqual(section.end);
          end = section.end;
        }
        expect(text.slice(end).trim()).toBe("");
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.each(["a", " ", "a ", "(", "1.", "\n", "\u0308"])("a million times %j is one section", (unit) => {
  expect(found(`Diagnosen:\nx${unit.repeat(1_000_000)}x`)).toHaveLength(1);
});
