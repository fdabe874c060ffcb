import { describe, expect, test } from "vitest";
import { flagsIn, letter, read, tumorsIn } from "./read.js";

const COURSE = "Der weitere Aufenthalt verlief ohne Besonderheiten, die Werte blieben im Rahmen. ".repeat(12);

function longLetter(diagnoses: string, findings: string): string {
  return letter(`Diagnosen:⏎${diagnoses}⏎⏎Befunde:⏎${findings}⏎⏎Verlauf:⏎${COURSE}`);
}

describe("pasted findings add no tumor and no flag", () => {
  test.each([
    ["Magenkarzinom", "Paraaortale Lymphome bis 2 cm.", "C16"],
    ["GIST des Magens", "Angabe: Z.n. gastrointestinalem Stromatumor.", "C16"],
    ["Pneumonie", "Fragestellung: Empyem? Bronchialkarzinom?⏎Befund: Infiltrat links basal.", ""],
    ["Hodgkin-Lymphom", "Beurteilung: V.a. Lymphom, DD Thymuskarzinom.", "C81"],
    ["Abszess der Leiste", "In der Leiste ein geröteter, weicher Tumor.", ""],
    ["Vestibularisschwannom links", "Histologisch ein Schwannom.", "D33"],
    ["Aderhautmelanom links", "Das Präparat zeigt ein Melanom.", "C69"],
    ["Ekzem", "Klinische Angabe: V.a. Mycosis fungoides⏎Ergebnis: spongiotische Dermatitis.", ""],
    [
      "Magenkarzinom",
      "Anämie bei einem durch Biopsie vom 02.03.21 erstmals gesicherten Magenkarzinom.",
      "C16 2021-03-02",
    ],
    ["Sigmakarzinom", "Resektat von 20 cm Länge.⏎Diagnose: Mäßig differenziertes Adenokarzinom.", "C18"],
    ["Ösophaguskarzinom", "Gastrektomie mit Resten eines Adenokarzinoms.", "C15"],
    ["Halszyste", "Ein Karzinom der Tonsille zeigt sich in allen Schnitten nicht.", ""],
    ["Divertikulitis", "Es bestand V.a. ein Sigmakarzinom. Dieser hat sich nicht bestätigt.", ""],
    ["Anämie", "Kein Nachweis eines Tumors oder metastasensuspekter Herde.", ""],
    ["Mantelzelllymphom", "Es sind keine Lymphome mehr zu tasten.", "C83"],
    ["Nephritis", "ANCA/GBM negativ.", ""],
    ["Z.n. Nierentransplantation, MM 0-1-1, IgA-Nephritis", "Banff i0 t0 ci2 ct2.", ""],
    ["Pleuramesotheliom", "Eine Metastase eines Adenokarzinoms wurde ausgeschlossen.", "C45"],
    ["Osteoporose", "Fragestellung: Metastasen, Spondylitis?⏎Befund: alte Sinterung.", ""],
    ["Sarkoidose", "Granulome. Für Malignität kein Anhalt.", ""],
    ["CLL", "Infiltrate eines kleinzelligen B-Zell-Lymphoms.", "C91"],
    ["Struma", "Die Zytologie ist nicht malignitätsverdächtig.", ""],
    ["Nierenzyste", "Die Zyste ist im Stadium T2-hyperintens.", ""],
  ])("%s: %s", (diagnoses, findings, expected) => {
    expect(tumorsIn(longLetter(diagnoses, findings))).toBe(expected);
    expect(flagsIn(longLetter(diagnoses, findings))).toEqual([]);
  });
});

describe("a doubt in the findings is flagged, and is no tumor", () => {
  test.each([
    ["Pneumonie", "Fragestellung: Empyem?⏎Beurteilung: V.a. Bronchialkarzinom.", ""],
    ["Halszyste", "Zyste, DD nekrotische Lymphknotenmetastase eines Tonsillenkarzinoms.", ""],
    ["Rektumkarzinom", "Im CT stellt sich das Sigmakarzinom dar.", "C20"],
    ["Divertikulitis", "Es besteht V.a. ein Sigmakarzinom. Dieser ist noch nicht bestätigt.", ""],
    ["Prostatakarzinom", "Biopsie aus dem Magen.⏎Diagnose: Adenokarzinom", "C61"],
    ["Pneumonie", "Am Rücken ein Hämatom, DD Melanommetastase.", ""],
  ])("%s: %s", (diagnoses, findings, expected) => {
    expect(tumorsIn(longLetter(diagnoses, findings))).toBe(expected);
    expect(flagsIn(longLetter(diagnoses, findings))).not.toEqual([]);
  });
});

describe("the site and side are found away from the name", () => {
  test.each([
    ["Osteosarkom, high grade (G3), proximale Tibia links", "C40.2 L"],
    ["1) Unterarm links. Mikroskopisch basaloide Nester.⏎Diagnose: Basaliom", "C44.6 L"],
    ["Sie bemerkte eine Schwellung der rechten Wade. Die Biopsie ergab ein Liposarkom.", "C49.2 R"],
    ["Diagnosen:⏎1. Prellung Knie links⏎2. Basaliom", "C44.9 null"],
    ["Mittellappenkarzinom", "C34.2 R"],
  ])("%s", (text, expected) => {
    expect(read(text).tumors.map(({ icd10Full, side }) => `${icd10Full} ${side}`)).toEqual([expected]);
  });
});

test("a bare Karzinom is the present cancer, not an earlier one", () => {
  const text = longLetter("Magenkarzinom⏎Z.n. Prostatakarzinom", "Das Karzinom wurde 03/2021 diagnostiziert.");
  expect(tumorsIn(text)).toBe("C16 2021-03, C61");
});

test("a ward's name in the letterhead is no grade", () => {
  expect(read(`Geriatrie G2⏎${letter("Diagnose: Magenkarzinom")}`).tumors[0]?.grading).toBeNull();
});

test.each([
  ["Pankreaskarzinom", "Histologisch gesichertes Leberzellkarzinom.", "C25, C22"],
  ["Magenkarzinom", "Z.n. Ösophaguskarzinom.", "C16, C15"],
  ["Pneumonie", "Seit 2015 größenkonstantes Leberhämangiom.", "D18"],
  ["Pneumonie", "Vor Jahren wurde eine CLL festgestellt.", "C91"],
])("a second tumor outside the list is kept: %s, %s", (diagnoses, findings, expected) => {
  expect(tumorsIn(longLetter(diagnoses, findings))).toBe(expected);
});

test("a stage does not go to a tumor that the report rejects as the origin", () => {
  const findings =
    "Das Sigmakarzinom ist reseziert. Der Herd ist nicht dem Nierenkarzinom zuzuordnen. Es ergibt sich pT3 pN1.";
  const { tumors } = read(longLetter("Sigmakarzinom⏎Z.n. Nierenkarzinom", findings));
  expect(tumors.map(({ tnm }) => tnm)).toEqual(["pT3 pN1", null]);
});

test.each([
  ["Ein Rezidiv des 2016 diagnostizierten Glioblastoms sehen wir nicht.", "C71 2016", []],
  ["MGUS; für ein Myelom reichen die Befunde nicht aus", "D47", []],
  ["Reifes Teratom des Ovars, ohne unreife Anteile", "D27", []],
  ["PitNET, ED 2020", "D35 2020", ["code-uncertain"]],
  ["Neuroendokriner Tumor der Hypophyse", "D35", ["code-uncertain"]],
  ["Hypophysärer neuroendokriner Tumor (PitNET)", "D35", ["code-uncertain"]],
  ["Die Angabe Magenkarzinom 2010 war eine Verwechslung.", "", ["mention-unaccounted"]],
])("what is said of a tumor decides its code and flag: %s", (text, tumors, flags) => {
  expect([tumorsIn(text), flagsIn(text)]).toEqual([tumors, flags]);
});

test("a mole that turns out to be a melanoma is flagged", () => {
  expect(flagsIn("Ein Muttermal wurde entfernt. Es war ein Melanom, pT1a.")).toContain("possibly-one-tumor");
});
