import { expect, test } from "vitest";
import { codeWording } from "../../src/oncology/code-wording.js";

test.each([
  ["Seminom", "C62.9"],
  ["Hepatom", "C22.0"],
  ["Karzinom des Pankreaskorpus", "C25.1"],
  ["Korpuskarzinom", "C54.9"],
  ["Mammakarzinom links oben außen", "C50.4"],
  ["Plattenepithelkarzinom der Unterlippe", "C00.1"],
  ["Plattenepithelkarzinom der Stirn", "C44.3"],
  ["Basaliom über dem Sternum", "C44.59"],
  ["Melanom am Unterschenkel", "C43.7"],
  ["Melanoma in situ am Rücken", "D03.5"],
  ["Aderhautmelanom", "C69.3"],
  ["Schleimhautmelanom der Nase", "C30.0"],
  ["Schleimhautmelanom des Oberkiefers", "C03.0"],
  ["mukosales Melanom der Vulva", "C51.9"],
  ["Plattenepithelkarzinom der Schleimhaut der Wange", "C06.0"],
  ["Chorionkarzinom des Uterus", "C58"],
  ["gestationsbedingtes Chorionkarzinom", "C58"],
  ["nicht gestationsbedingtes Chorionkarzinom des Uterus", "C55"],
  ["Chorionkarzinom des Hodens", "C62.9"],
  ["invasive Blasenmole des Corpus uteri", "D39.2"],
  ["Pleuramesotheliom", "C45.0"],
  ["Osteosarkom am Oberschenkel", "C40.2"],
  ["Leiomyosarkom des Magens", "C16.9"],
  ["retroperitoneales Liposarkom", "C48.0"],
  ["maligner Nervenscheidentumor am Oberarm", "C47.1"],
  ["Vestibularisschwannom", "D33.3"],
  ["Glioblastom links temporal", "C71.2"],
  ["Keilbeinmeningeom", "D32.0"],
  ["atypisches Meningeom", "D42.9"],
  ["GIST des Magens", "C16.9"],
  ["Lipom im Nacken", "D17.0"],
  ["Leberhämangiom", "D18.03"],
  ["Nävus der Wange", "D22.3"],
  ["subseröses Hinterwandmyom", "D25.2"],
  ["tubuläres Adenom im Sigma", "D12.5"],
  ["Carcinoma in situ der Stimmlippe", "D02.0"],
  ["CIN III", "D06.9"],
  ["Borderline-Tumor des Ovars", "D39.1"],
  ["PUNLMP der Harnblase", "D41.4"],
  ["gutartiger Tumor der Parotis", "D11.0"],
  ["Hodgkin-Lymphom, noduläre Sklerose", "C81.1"],
  ["follikuläres Lymphom Grad 2, Stadium IIIA", "C82.1"],
  ["Mantelzelllymphom", "C83.1"],
  ["MALT-Lymphom des Magens", "C88.40"],
  ["chronische myelomonozytäre Leukämie", "C93.10"],
  ["AML in kompletter Remission", "C92.01"],
  ["MDS mit Ringsideroblasten", "D46.1"],
  ["CUP-Syndrom", "C80.0"],
])("%j is %s, without a doubt", (wording, icd10Full) => {
  expect(codeWording(wording)).toMatchObject({ icd10: icd10Full.slice(0, 3), icd10Full, doubts: [] });
});

test.each([
  ["Blasentumor", "D41", "behaviour-unknown", "C67"],
  ["Urothelkarzinom", "C67", "site-unknown", "C65"],
  ["kolorektales Karzinom", "C19", "code-uncertain", "C18"],
  ["pilozytisches Astrozytom", "C71", "code-uncertain", "D43"],
])("%j is %s with the doubt %s, or else %s", (wording, icd10, doubt, alternative) => {
  expect(codeWording(wording)).toMatchObject({
    icd10,
    doubts: [doubt],
    alternatives: expect.arrayContaining([alternative]),
  });
});

test.each([
  ["Adenokarzinom", "Z.n. radikaler Prostatektomie", "C61"],
  ["Urothelkarzinom", "TUR-B 03/19: pTa low grade", "D09.0"],
  ["Urothelkarzinom der Harnblase", "03/19 pTa\n11/19 pT1 G3", "C67.9"],
  ["Kolonkarzinom", "im Colon transversum, Metastasen der Leber", "C18.4"],
  ["Hodentumor links", "Histologie: Seminom", "C62.9"],
  ["Nierentumor", "V.a. Karzinom", "D41.0"],
  ["MM", "Therapie mit Bortezomib", "C90.00"],
])("%j with the context %j is %s", (wording, context, icd10Full) => {
  expect(codeWording(wording, { context })?.icd10Full).toBe(icd10Full);
});

test.each(["Schleimhautmelanom", "malignes Melanom der Schleimhaut", "nicht-kutanes Melanom", "genitales Melanom"])(
  "%j is not of the skin, and its site is in doubt",
  (wording) => expect(codeWording(wording)).toMatchObject({ icd10: "C80", doubts: [expect.any(String)] }),
);

test("a metastasis has no code of its own", () => {
  expect(codeWording("Knochenmetastasen")?.icd10).toBe("C80");
  expect(codeWording("Knochenmetastasen bei Prostatakarzinom")?.icd10).toBe("C61");
});

test.each(["", "Nierenzyste", "Raumforderung der Leber", "Diabetes mellitus"])("%j has no code", (wording) => {
  expect(codeWording(wording, { context: "Prostatakarzinom" })).toBeNull();
});
