import { expect, test } from "vitest";
import { codeAt } from "../../src/oncology/code-at.js";
import { findSites } from "../../src/oncology/find-sites.js";
import { histologyGroupOf } from "../../src/oncology/histology-group.js";

test.each([
  ["Biopsie aus dem distalen Ösophagus", "distalen Ösophagus: organ"],
  ["Magenbiopsie, Hautexzidat vom Oberarm", "Magenbiopsie: organ, Hautexzidat: organ, Oberarm: region"],
  ["Konisat der Cervix uteri", "Konisat: implied, Cervix uteri: organ"],
  ["Hemikolektomiepräparat bei Sigmastenose", "Hemikolektomiepräparat: implied, Sigmastenose: implied"],
  ["V.a. Zungenrandkarzinom", "Zungenrandkarzinom: organ"],
  ["Niereninsuffizienz, Lebermetastasen, zervikale Lymphknoten", ""],
])("the sites in %s", (text, expected) => {
  const sites = findSites(text).map(({ start, end, kind }) => `${text.slice(start, end)}: ${kind}`);
  expect(sites.join(", ")).toBe(expected);
});

test.each([
  ["Adenokarzinom", "Magenbiopsie", "C16.9"],
  ["Adenokarzinom", "Prostatastanzen", "C61"],
  ["Adenokarzinom", "Sigmaresektat", "C18.7"],
  ["Adenokarzinom", "Hemikolektomiepräparat", "C18.9"],
  ["endometrioides Adenokarzinom", "Abradat", "C54.1?"],
  ["Urothelkarzinom pTa", "TUR-Späne", "D09.0?"],
  ["HSIL", "Konisat", "D06.9"],
  ["Carcinoma in situ", "Stimmlippe", "D02.0"],
  ["Karzinom", "Zungenrandkarzinom", "C02.1"],
  ["Rezidiv", "Tonsille", "C09.9"],
  ["Plattenepithelkarzinom", "Hautexzidat", "C44.9"],
  ["Melanom", "Oberarm", "C43.6"],
  ["Liposarkom", "Oberarm", "C49.1"],
  ["tubuläres Adenom", "Rektum", "D12.8"],
  ["Mantelzelllymphom", "Magen", "C83.1"],
])("%s at %s is %s", (wording, site, expected) => {
  const coding = codeAt(wording, site);
  expect(`${coding?.icd10Full}${coding?.doubts.length ? "?" : ""}`).toBe(expected);
});

test.each([
  ["Adenokarzinom", "Femur"],
  ["Adenokarzinom", "Kleinhirn"],
  ["Adenokarzinom", "Hals"],
  ["Plattenepithelkarzinom", "Lymphknoten"],
  ["Urothelkarzinom", "Lunge"],
  ["Seminom", "Leber"],
  ["Leberzellkarzinom", "Lunge"],
  ["Basaliom", "Magen"],
  ["Metastase", "Magen"],
  ["Gastritis", "Magen"],
])("%s does not arise at %s", (wording, site) => {
  expect(codeAt(wording, site)).toBeNull();
});

test.each([
  ["PECA der Zunge", "squamous"],
  ["papilläres Urothelkarzinom", "squamous"],
  ["Basaliom", "basal-cell"],
  ["Adeno-Ca der Lunge", "adenocarcinoma"],
  ["NSCLC (Adenokarzinom)", "adenocarcinoma"],
  ["invasiv lobuläres Mammakarzinom", "adenocarcinoma"],
  ["SCLC", "other-carcinoma"],
  ["kleinzelliges Bronchialkarzinom", "other-carcinoma"],
  ["Leiomyosarkom", "sarcoma"],
  ["follikuläres Lymphom", "other"],
  ["nicht-kleinzelliges Bronchialkarzinom", null],
  ["Carcinoma in situ", null],
  ["Magenkarzinom", null],
])("the histology group of %s is %s", (wording, expected) => {
  expect(histologyGroupOf(wording)).toBe(expected);
});
