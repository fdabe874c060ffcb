import { expect, test } from "vitest";
import { letter, read } from "./read.js";

function essentials(text: string): string {
  const { tumors, warnings } = read(text);
  const found = tumors.map(({ label, icd10Full, firstDiagnosis, reasons }) => [
    label,
    icd10Full,
    firstDiagnosis,
    reasons,
  ]);
  return JSON.stringify([found, warnings]).normalize("NFC");
}

test.each([
  "Magenkarzinom, ED März 2017",
  "Z.n. Uterusmyom, Z.n. Schilddrüsenkarzinom 98",
  "Diagnosen:⏎Multiple melanozytäre Nävi am Rücken",
  "Schild-⏎drüsenkarzinom, ED 2019",
  "Wir berichten über Herrn Waldenström, der gestürzt ist.",
  letter("Diagnose: Magenkarzinom, ED 03/28").replace("Musterstadt", "Übungsmühle"),
])("decomposed umlauts read as composed ones: %s", (text) => {
  expect(essentials(text.normalize("NFD"))).toBe(essentials(text));
});

test.each(["NFC", "NFD"])("könnte suspects and konnte does not, in %s", (form) => {
  expect(read("Es könnte ein Magenkarzinom vorliegen.".normalize(form)).tumors).toEqual([]);
  expect(read("Bioptisch konnte ein Magenkarzinom gesichert werden.").tumors).toHaveLength(1);
});
